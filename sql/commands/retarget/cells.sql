-- One row per document, with its cells in the $columns.
-- Reads memory.columns (columns.sql).
select doc, name, list_transform($columns, lambda wanted: coalesce(meta[wanted], '')) as cells
from memory.columns
order by doc;
