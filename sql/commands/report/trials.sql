-- One row per point of the curves of the $runs newest tunes: the trial with the best k.
with newest as (
    select run, max(saved_at) as saved_at from evaluations
    where trial is not null
    group by run
    order by saved_at desc, run asc
    limit $runs
)

select
    trials.run,
    trials.tested_on,
    trials.is_current,
    count(*) over (partition by trials.run) as trials,
    trials.text_options,
    trials.method,
    trials.metric,
    trials.weighting,
    coalesce(case when trials.pieces is not true then trials.top end, (select count(*) from terms))
        as top,
    case when trials.method in ('knn', 'blend') then trials.k end as k,
    case when trials.micro_f1 is null then 'accuracy' else 'micro_f1' end as measure,
    coalesce(trials.micro_f1, trials.accuracy) as score
from evaluations as trials
inner join newest on trials.run = newest.run
qualify
    row_number() over (
        partition by
            trials.run, trials.text_options, trials.method, trials.metric, trials.weighting,
            trials.top, trials.pieces
        order by score desc, trials.trial asc
    ) = 1
order by newest.saved_at desc, score desc, trials.trial asc;
