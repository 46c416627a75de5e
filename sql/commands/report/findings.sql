-- The $findings worst findings of each kind in each of the first $runs saved audits.
select
    * replace (case when $quoting then internal.one_line(excerpt) end as excerpt),
    count(*) over (partition by run, kind) as found
from findings
qualify rank <= $findings and dense_rank() over (order by run) <= $runs
order by run, kind, rank;
