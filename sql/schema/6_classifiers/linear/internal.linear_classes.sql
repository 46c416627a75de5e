-- One row per class of the $training documents: where its weights stand, and how it is helped
-- against larger classes.
--   number      from 0, by name. Its weights are the column w`slot` in the rows of `block`
--   cost        what each of its documents weighs in the loss: docs ^ -3/4, scaled to average 1
--   head_start  added to its margin. Costs alone do little when the training documents can all be
--               told apart. The cap keeps a stray label from taking every unclear text
create or replace table internal.linear_classes as
with sizes as (
    select class, count(*) as docs, row_number() over (order by class) - 1 as number
    from query_table($training)
    group by class
),

corpus as (
    select
        max(docs) as largest,
        internal.stable_sum(power(docs, 25e-2)) / sum(docs) as mean_cost
    from sizes
)

select
    sizes.class,
    sizes.docs,
    cast(sizes.number as integer) as number,
    cast(floor(sizes.number / 8) as integer) as block,
    cast(sizes.number % 8 + 1 as integer) as slot,
    power(sizes.docs, -75e-2) / corpus.mean_cost as cost,
    least(8e-2 * ln(corpus.largest / sizes.docs), 3e-1) as head_start
from sizes
cross join corpus;
