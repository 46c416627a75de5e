-- One row per document of the table $documents, as a run asks about it.
select doc, name, class, classes, left(text, 120) as excerpt
from query_table($documents);
