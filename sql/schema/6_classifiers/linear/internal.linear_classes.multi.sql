-- Documents all cost the same, and a small class gets half the usual head start. Calibration needs
-- no more than $most_classes, which are then taken evenly from the largest to the smallest.
create or replace table internal.linear_classes as
with sizes as (
    select own.class, count(*) as docs
    from doc_classes as own
    inner join query_table($training) as training on own.doc = training.doc
    group by own.class
),

by_size as (
    select
        class,
        docs,
        max(docs) over () as largest,
        (row_number() over (order by docs desc, class asc) - 1)
        % ceil(count(*) over () / $most_classes) as turn
    from sizes
),

numbered as (
    select *, row_number() over (order by class) - 1 as number
    from by_size
    where turn = 0
)

select
    class,
    docs,
    cast(number as integer) as number,
    cast(floor(number / 8) as integer) as block,
    cast(number % 8 + 1 as integer) as slot,
    least(4e-2 * ln(largest / docs), 3e-1) as head_start
from numbered;
