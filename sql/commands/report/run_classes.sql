-- One row per run and class of its confusion matrix: the $classes that it uses most, whether or not
-- the corpus still has them.
-- Reads shown_runs (shown_runs.sql).
with uses as (
    select run, unnest([true_class, class]) as class, documents from confusion
    where run in (select shown_runs.run from shown_runs)
),

largest as (
    select run, class from uses
    where class is not null
    group by run, class
    qualify row_number() over (partition by run order by sum(documents) desc, class asc) <= $classes
)

select run, class, row_number() over (partition by run order by class) - 1 as number
from largest
order by run, class;
