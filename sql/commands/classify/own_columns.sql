-- The corpus's documents that a run asked about, for --keep-columns.
-- Reads memory.questions (questions.sql).
select name, text, meta from documents
where doc in (select questions.doc from memory.questions as questions)
order by doc;
