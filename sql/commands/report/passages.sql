-- Up to $passages passages: for the most prominent terms of each class, from the documents that use
-- them most.
-- Reads plotted (plotted.sql).
with uses as (
    select
        cells.term,
        cells.number,
        cells.prominence,
        term_doc.doc,
        -- A Chinese character says about as much as two letters.
        case when strlen(cells.term) = length(cells.term) then 50 else 24 end as width,
        row_number() over (
            partition by cells.term, cells.number order by term_doc.count desc, term_doc.doc asc
        ) as place
    from plotted as cells
    inner join term_doc on cells.term = term_doc.term and cells.class = term_doc.class
),

chosen as materialized (
    select * from uses
    where place <= 2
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
where documents.text is not null
order by chosen.number, chosen.term, chosen.place;
