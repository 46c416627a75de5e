-- Hide the fold $fold from the workspace, and stage its documents to be classified.
-- Reads memory.folds (assign.sql).
create or replace table held_out as
select doc from memory.folds
where fold = $fold;

create or replace table memory.new_documents as
select doc from held_out;

create or replace table memory.new_terms as
select doc, term, count from warehouse.internal.term_counts
where doc in (select doc from held_out);

create or replace table memory.new_leads as
select doc, lead from warehouse.internal.tokenized
where doc in (select doc from held_out);
