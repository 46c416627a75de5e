-- What decisions.sql would give where nothing is stored yet, and no option narrows the load.
-- Reads memory.new_documents (staging.sql).
select
    doc,
    name,
    class,
    false as replaces,
    false as unchanged,
    true as admitted,
    cast(null as varchar) as reason,
    cast(null as varchar) as detail
from memory.new_documents;
