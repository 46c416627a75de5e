-- One row per document that is in a fold.
-- Reads memory.folds (assign.sql).
create or replace temp view tested as
select * from warehouse.internal.labelled
where doc in (select folds.doc from memory.folds as folds);
