-- One row per term or piece that tells the $training documents' classes apart at all. What its
-- count is multiplied by is the same under any selection:
--   factor = concentration ^ 1/4 x sqrt(ln((documents + 1) / docs))
-- Reads linear_counts (counts.sql).
with numbered as (
    select class, count(*) as docs, cast(row_number() over (order by class) as integer) as number
    from query_table($training)
    group by class
),

sizes as (
    select number as class, docs from numbered
),

labelled as (
    select training.doc, numbered.number as class
    from query_table($training) as training
    inner join numbered on training.class = numbered.class
),

by_class as (
    select counts.feature as term, labelled.class, count(*) as docs
    from linear_counts as counts
    inner join labelled on counts.doc = labelled.doc
    group by counts.feature, labelled.class
)

select
    spread.term as feature,
    spread.docs,
    sqrt(sqrt(spread.concentration) * ln((corpus.docs + 1e0) / spread.docs)) as factor
from internal.concentration('by_class', 'sizes', true) as spread
cross join (select sum(docs) as docs from sizes) as corpus
where spread.concentration > 0;
