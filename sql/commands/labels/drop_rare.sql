-- Take the $rare classes off the staged documents, and leave out those that had no other.
-- Reads memory.new_documents, memory.unread (load/staging.sql).
create or replace table memory.narrowed as
select *, list_filter(classes, lambda label: not list_contains($rare, label)) as kept
from memory.new_documents;

insert into memory.unread by name
select name, class, 'class under --min-class-docs' as reason
from memory.narrowed
where array_length(kept) = 0 and array_length(classes) > 0;

create or replace table memory.new_documents as
select
    doc, name, array_to_string(kept, ', ') as class, kept as classes, text, meta, table_file, keyed
from memory.narrowed
where array_length(kept) > 0 or array_length(classes) = 0
order by doc;
