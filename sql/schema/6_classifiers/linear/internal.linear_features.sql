-- One row per term or piece that the linear method weighs, from its $training documents. Without
-- $pieces, only the $selected terms count. The numbers in `feature` may have gaps.
-- A count is multiplied by `factor`: concentration ^ 1/4 x sqrt(ln((documents + 1) / docs)).
-- Reads linear_counts, linear_terms (commands/linear/counts.sql).
create or replace table internal.linear_features as
with labelled as (
    select training.doc, slots.number
    from query_table($training) as training
    inner join internal.linear_classes as slots on training.class = slots.class
),

by_class as (
    select counts.feature as term, labelled.number as class, count(*) as docs
    from linear_counts as counts
    inner join labelled on counts.doc = labelled.doc
    where
        $pieces or counts.feature in (
            select named.feature from linear_terms as named
            inner join query_table($selected) as features on named.term = features.term
            where not $pieces
        )
    group by counts.feature, labelled.number
),

sizes as (
    select number as class, docs from internal.linear_classes
)

select
    named.term,
    named.feature,
    spread.docs,
    sqrt(sqrt(spread.concentration) * ln((corpus.docs + 1e0) / spread.docs))
    * internal.discount(named.term) as factor
from internal.concentration('by_class', 'sizes', true) as spread
inner join linear_terms as named on spread.term = named.feature
cross join (select sum(docs) as docs from sizes) as corpus
where spread.concentration > 0;
