-- The vectors of the staged documents.
-- Reads memory.new_terms (load/staging.sql).
select * from internal.new_vectors('memory.new_terms');
