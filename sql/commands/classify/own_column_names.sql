-- The names in own_columns.sql's `meta`, in the order in which they first come.
-- Reads memory.questions (questions.sql).
with cells as (
    select doc, unnest(map_keys(meta)) as name, unnest(range(len(map_keys(meta)))) as place
    from documents
    where doc in (select questions.doc from memory.questions as questions)
)

select name from cells
group by name
order by min(internal.pair(doc, place));
