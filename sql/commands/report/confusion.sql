-- One row per run, true class and predicted class, for the $classes largest true classes of a run.
-- Reads shown_runs (shown_runs.sql); shown_classes (shown_classes.sql).
with cells as (
    select
        *,
        sum(documents) over (partition by run, true_class) as true_documents
    from confusion
    where run in (select shown_runs.run from shown_runs)
),

largest as (
    select distinct run, true_class as class from cells
    qualify
        dense_rank() over (partition by run order by true_documents desc, true_class asc)
        <= $classes
),

mapped as (
    select * from cells
    where
        (run, true_class) in (select largest.run, largest.class from largest)
        and (
            class is null
            or class in (select shown_classes.class from shown_classes)
        )
)

select run, true_class, class, documents, round(documents / true_documents, 3) as share
from mapped
order by share desc, run asc, true_class asc, class asc
limit $confusions;
