-- The factor is ln((documents + 1) / docs). Among overlapping classes, concentration adds nothing.
-- Reads linear_counts (counts.sql).
with holders as (
    select counts.feature, count(*) as docs
    from linear_counts as counts
    inner join query_table($training) as training on counts.doc = training.doc
    group by counts.feature
)

select holders.feature, holders.docs, ln((corpus.docs + 1e0) / holders.docs) as factor
from holders
cross join (select count(*) as docs from query_table($training)) as corpus;
