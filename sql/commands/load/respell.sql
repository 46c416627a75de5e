-- The staged documents, with each class in $found spelt as in $wanted.
-- Reads memory.new_documents (staging.sql).
select
    doc,
    name,
    coalesce(($wanted)[nullif(cast(array_position($found, class) as integer), 0)], class) as class,
    text,
    meta,
    table_file,
    keyed
from memory.new_documents
order by doc;
