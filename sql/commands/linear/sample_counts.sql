-- The counts (see internal.whole.sql) of the sample alone, to select its features by.
-- Reads linear_sample (sample.sql).
with seen as (
    select term, class, count(*) as docs
    from term_doc
    where doc in (select linear_sample.doc from linear_sample)
    group by term, class
)

select 0 as part, term, class, docs, cast(sum(docs) over (partition by term) as bigint) as term_docs
from seen;
