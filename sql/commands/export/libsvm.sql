-- One line per document, empty ones too.
-- Reads matrix_cells (matrix_cells.sql); matrix_documents (matrix_documents.sql).
with pairs as (
    select place, string_agg(concat(feature, ':', value), ' ' order by feature) as listed
    from matrix_cells
    group by place
)

select concat_ws(' ', matrix_documents.label, pairs.listed) as line
from matrix_documents
left join pairs on matrix_documents.place = pairs.place
order by matrix_documents.place;
