-- One row per term or piece that the linear method weighs, from the $counts of its $training
-- documents. Without $pieces, only the $selected terms count. They are numbered from 0 by term.
-- A count is multiplied by `factor`: concentration ^ 1/4 x sqrt(ln((documents + 1) / docs)).
create or replace table internal.linear_features as
with by_class as (
    select counts.term, training.class, count(*) as docs
    from query_table($counts) as counts
    inner join query_table($training) as training on counts.doc = training.doc
    where
        $pieces or counts.term in (
            select features.term from query_table($selected) as features
            where not $pieces
        )
    group by counts.term, training.class
)

select
    spread.term,
    cast(row_number() over (order by spread.term) - 1 as integer) as feature,
    spread.docs,
    sqrt(sqrt(spread.concentration) * ln((corpus.docs + 1e0) / spread.docs))
    * internal.discount(spread.term) as factor
from internal.concentration('by_class', 'internal.linear_classes', true) as spread
cross join (select sum(docs) as docs from internal.linear_classes) as corpus
where spread.concentration > 0;
