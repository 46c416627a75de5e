-- One row per document and feature that it holds, among the first $top features. Documents are
-- numbered from 1, in the order of matrix_documents.sql.
with places as (
    select doc, row_number() over (order by doc) as place
    from documents
),

cells as (
    select own.doc, features.rank as feature, own.count as value
    from internal.term_counts as own
    inner join features on own.term = features.term
    where $values = 'counts'
    union all
    select doc, feature, case when $values = 'unit' then unit else weight end as value
    from internal.postings
    where $values != 'counts'
)

select places.place, cells.feature, printf('%.10g', cells.value) as value
from cells
inner join places on cells.doc = places.doc
where cells.feature <= coalesce($top, cells.feature);
