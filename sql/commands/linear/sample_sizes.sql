-- The sizes that go with sample_counts.sql.
-- Reads linear_sample (sample.sql).
select 0 as part, class, count(*) as docs, cast(sum(count(*)) over () as bigint) as all_docs
from linear_sample
group by class;
