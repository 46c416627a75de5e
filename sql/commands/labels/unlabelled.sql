-- One row per staged document whose list of classes is empty, as a single-label corpus skips it.
-- Reads memory.new_documents (load/staging.sql).
select name, 'no class' as reason from memory.new_documents
where array_length(classes) = 0;
