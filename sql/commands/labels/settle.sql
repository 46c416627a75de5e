-- The staged documents, with each class in $found spelt as in $wanted, less those of an empty list.
-- Reads memory.new_documents (load/staging.sql).
select
    doc,
    name,
    coalesce(($wanted)[nullif(cast(array_position($found, class) as integer), 0)], class) as class,
    classes,
    text,
    meta,
    table_file,
    keyed
from memory.new_documents
where classes is null
order by doc;
