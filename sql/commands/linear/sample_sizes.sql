-- The sizes that go with sample_counts.sql.
-- Reads linear_sample (sample.sql).
select * from internal.sizes_of('linear_sample');
