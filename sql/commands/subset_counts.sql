-- The counts that `top --by` and `top --versus` rank.
select * from internal.subset_counts($by, $classes);
