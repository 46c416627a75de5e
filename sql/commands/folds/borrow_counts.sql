-- What linear/counts.sql would make, from a connection that has made it already.
-- Reads memory.lent_terms, memory.lent_counts (lend_counts.sql).
create temp view linear_terms as
select * from memory.lent_terms;

create temp view linear_counts as
select * from memory.lent_counts;
