-- One row per feature kept in a document, by the matrix's row and column.
with matrix_rows as (
    select doc, row_number() over (order by doc) - 1 as place
    from query_table($documents)
)

select matrix_rows.place as row_index, cells.feature - 1 as column_index, cells.unit
from query_table($vectors) as cells
inner join matrix_rows on cells.doc = matrix_rows.doc;
