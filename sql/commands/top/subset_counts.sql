-- The counts that `top --by` and `top --versus` rank.
select * from internal.subset_counts(cast($by as varchar), cast($classes as varchar[]));
