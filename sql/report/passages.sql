-- Up to $passages passages: for the most prominent terms of each class, from the documents that use
-- them most. internal.passage compiles a pattern for each row, so plain search is tried first.
with uses as (
    select
        cells.term,
        cells.number,
        cells.prominence,
        term_doc.doc,
        strlen(cells.term) = length(cells.term) as is_ascii,
        row_number() over (
            partition by cells.term, cells.number order by term_doc.count desc, term_doc.doc asc
        ) as place
    from shown_cells as cells
    inner join term_doc on cells.term = term_doc.term and cells.class = term_doc.class
    where cells.prominence is not null
),

chosen as materialized (
    select * from uses
    where place <= 2
    order by prominence * place * place, number, term, place
    limit $passages
),

found as materialized (
    select
        chosen.*,
        documents.name,
        documents.text,
        -- A Chinese character says about as much as two letters.
        case when chosen.is_ascii then 50 else 24 end as width,
        case
            when chosen.is_ascii
                then strpos(
                    ' ' || regexp_replace(lower(documents.text), '[^a-z0-9 ]', ' ', 'g') || ' ',
                    ' ' || chosen.term || ' '
                )
            else strpos(documents.text, chosen.term)
        end as start
    from chosen
    inner join documents on chosen.doc = documents.doc
    where documents.text is not null
),

quoted as (
    select
        *,
        case
            when start = 0 then internal.passage(text, term, width)
            else concat(
                case when start > width + 1 then '…' end,
                substr(text, greatest(start - width, 1), 2 * width + length(term)),
                case
                    when greatest(start, width + 1) + width + length(term) <= length(text) then '…'
                end
            )
        end as passage
    from found
)

select term, number as class, name, trim(regexp_replace(passage, '[\s\pZ]+', ' ', 'g')) as passage
from quoted
order by number, term, place;
