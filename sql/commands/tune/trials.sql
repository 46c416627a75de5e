-- What tune prints: one row per trial, and whether it is the best by $score. Among equals the
-- other score decides, and then the earlier trial.
-- Reads memory.trials (classify/start.sql); memory.outcomes (classify/outcomes.sql).
select
    trials.trial,
    -- With pieces, the linear method sees every term.
    case when not trials.pieces then trials.metric end as metric,
    case when not trials.pieces then trials.top end as top,
    trials.weighting,
    trials.method,
    case when internal.neighbors_part(trials.method) > 0 then trials.k end as k,
    summary.accuracy,
    summary.macro_f1,
    row_number() over (
        order by
            case when $score = 'accuracy' then summary.accuracy else summary.macro_f1 end desc,
            summary.accuracy + summary.macro_f1 desc,
            trials.trial asc
    ) = 1 as best
from memory.trials as trials
inner join internal.summary_of('memory.outcomes') as summary on trials.trial = summary.run
order by trials.trial;
