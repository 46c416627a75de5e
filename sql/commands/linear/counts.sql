-- One row per term or piece of a document that the linear method learns from.
-- Reads linear_pieces (pieces.sql).
create or replace temp view linear_counts as
select doc, term, count from internal.term_counts
union all
select doc, term, count from linear_pieces;
