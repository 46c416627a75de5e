-- One row per document that a run classifies: the staged ones, or those in a fold.
select doc, name, class, left(text, 120) as excerpt
from query_table($documents)
where doc in (select doc from query_table($among));
