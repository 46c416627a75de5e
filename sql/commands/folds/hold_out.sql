-- Hide the documents of the fold $fold from the workspace, and stage them there to be classified.
-- Reads memory.folds (assign.sql); held_documents (workspace.sql).
truncate held_documents;

create or replace table held_terms as
select * from internal.term_counts
where doc in (
    select doc from memory.folds
    where fold = $fold
);

insert into held_documents
select doc from memory.folds
where fold = $fold;

create or replace table held_tokens as
select doc, tokens from internal.tokenized
where doc in (select doc from held_documents);
