-- The $findings worst findings of each kind in each of $runs saved audits, the current ones first.
select
    run,
    kind,
    name,
    class,
    other_name,
    other_class,
    round(score, 3) as score,
    case when $quoting then internal.one_line(excerpt) end as excerpt,
    count(*) over (partition by run, kind) as found,
    coalesce(model_state = $model_state, false) as is_current
from findings
qualify rank <= $findings and dense_rank() over (order by is_current desc, run asc) <= $runs
order by is_current desc, run asc, kind asc, rank asc;
