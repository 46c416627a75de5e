-- The counts that `top --phrases` ranks.
select * from internal.phrase_counts(cast($by as varchar), cast($classes as varchar[]));
