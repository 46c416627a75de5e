-- One row per staged label, with its documents and the most labels that one of those has. The
-- label NULL stands for an empty list.
-- Reads memory.new_documents (load/staging.sql).
with labels as (
    select class as label, 1 as size from memory.new_documents
    where class is not null
    union all
    select unnest(classes) as label, array_length(classes) as size from memory.new_documents
    where array_length(classes) > 0
    union all
    select null as label, 0 as size from memory.new_documents
    where array_length(classes) = 0
)

select label, count(*) as docs, max(size) as most
from labels
group by label;
