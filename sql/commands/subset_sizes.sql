-- The sizes that go with subset_counts.sql.
select * from internal.subset_sizes($by, $classes);
