-- Let other connections read the numbered terms and pieces: see borrow_counts.sql.
-- Reads linear_counts, linear_terms (linear/counts.sql).
create or replace table memory.lent_terms as
select * from linear_terms;

create or replace table memory.lent_counts as
select * from linear_counts;
