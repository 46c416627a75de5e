-- What tune prints: one row per trial, and whether it is the best by $score. Among equals the
-- other $scores decide, and then the earlier trial.
-- Reads memory.trials (classify/start.sql); memory.outcomes (classify/outcomes.sql).
with scores as (
    select run, columns(lambda name: list_contains($scores, name)) -- noqa: PRS
    from internal.summary_of('memory.outcomes')
),

merits as (
    select
        run,
        max(case when name = $score then value end) as own,
        internal.stable_sum(value) as total
    from (unpivot scores on columns(* exclude (run))) -- noqa: PRS
    group by run
)

select
    trials.trial,
    -- With pieces, the linear method sees every term.
    case when not trials.pieces then trials.metric end as metric,
    case when not trials.pieces then trials.top end as top,
    trials.weighting,
    trials.method,
    case when internal.neighbors_part(trials.method) > 0 then trials.k end as k,
    scores.* exclude (run),
    row_number() over (order by merits.own desc, merits.total desc, trials.trial asc) = 1 as best
from memory.trials as trials
inner join scores on trials.trial = scores.run
inner join merits on trials.trial = merits.run
order by trials.trial;
