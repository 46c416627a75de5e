-- One row: the period that holds $at, or else the latest, and the documents in, before and without.
-- Reads periods (periods.sql).
with chosen as (
    select coalesce(cast(date_trunc($period, cast($at as date)) as date), max(start)) as start
    from periods
)

select
    any_value(chosen.start) as start,
    count(*) filter (periods.start = chosen.start) as now,
    count(*) filter (periods.start < chosen.start) as before,
    (select count(*) from documents) - (select count(dated.doc) from periods as dated) as undated,
    min(periods.start) as first,
    max(periods.start) as last
from periods
cross join chosen
where $class is null or periods.doc in (
    select doc_classes.doc from doc_classes
    where doc_classes.class = $class
);
