-- Up to $passages passages: for the most prominent terms of each class, from the documents that use
-- them most. Each one costs a search of its document, so a book comes last, and they end at 200 MB.
-- Reads plotted (plotted.sql).
with sizes as materialized (
    select doc, strlen(text) as size from documents
    where text is not null
),

uses as (
    select
        cells.term,
        cells.number,
        cells.prominence,
        term_doc.doc,
        sizes.size,
        -- A Chinese character says about as much as two letters.
        case when strlen(cells.term) = length(cells.term) then 50 else 24 end as width,
        row_number() over (
            partition by cells.term, cells.number
            order by sizes.size > 100000, term_doc.count desc, term_doc.doc asc
        ) as place
    from plotted as cells
    inner join term_doc on cells.term = term_doc.term and cells.class = term_doc.class
    inner join sizes on term_doc.doc = sizes.doc
),

chosen as materialized (
    select * from uses
    where place <= 2
    qualify sum(size) over (order by size, term, number, place) <= 2e8
    order by prominence * place * place, number, term, place
    limit $passages
)

select
    chosen.term,
    chosen.number as class,
    documents.name,
    internal.passage(documents.text, tokenized.tokens, chosen.term, chosen.width, cut_mark := '…')
        as parts
from chosen
inner join documents on chosen.doc = documents.doc
left join internal.tokenized as tokenized on chosen.doc = tokenized.doc
order by chosen.number, chosen.term, chosen.place;
