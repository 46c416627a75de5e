-- Forget the counts of the staged texts, and give those to be tokenised again.
-- Reads memory.new_documents, memory.new_terms, memory.new_tokens (staging.sql).
delete from memory.new_terms
where doc in (
    select doc from memory.new_documents
    where text is not null
);

truncate memory.new_tokens;

select doc, text from memory.new_documents
where text is not null;
