-- The counts (see internal.whole.sql) of the sample alone, to select its features by.
-- Reads linear_sample (sample.sql).
select * from internal.counts_of('internal.term_counts', 'linear_sample');
