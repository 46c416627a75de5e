-- The sizes that go with subset_counts.sql.
select * from internal.subset_sizes(cast($by as varchar), cast($classes as varchar[]));
