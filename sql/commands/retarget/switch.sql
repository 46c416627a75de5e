-- Keep every column but the $columns, bring back what was set aside, and set aside each document
-- that was not staged with a class.
-- Reads memory.columns (columns.sql); memory.new_documents (load/staging.sql).
create or replace temp table other_columns as
select
    doc,
    map_from_entries(nullif(
        list_filter(map_entries(meta), lambda entry: not list_contains($columns, entry.key)), []
    )) as meta
from memory.columns;

create or replace temp table assigned as
select doc, coalesce(classes, [class]) as classes from memory.new_documents;

insert into documents by name
select *, '' as class from internal.set_aside;

update documents set meta = other_columns.meta
from other_columns
where documents.doc = other_columns.doc;

truncate internal.set_aside;

insert into internal.set_aside by name
select doc, name, text, meta from documents
where doc not in (select assigned.doc from assigned);

delete from documents
where doc not in (select assigned.doc from assigned);
