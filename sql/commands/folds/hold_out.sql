-- Stage the documents of the fold $fold to be classified, and hide them from the workspace.
-- Reads memory.folds (assign.sql).
truncate held_out;

create or replace table memory.new_documents as
select doc from memory.folds
where fold = $fold;

create or replace table memory.new_terms as
select * from internal.term_counts
where doc in (select doc from memory.new_documents);

create or replace table memory.new_tokens as
select doc, tokens from internal.tokenized
where doc in (select doc from memory.new_documents);

insert into held_out
select doc from memory.new_documents;
