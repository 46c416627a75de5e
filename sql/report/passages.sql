-- Up to $passages passages: for the most prominent terms of each class, from the documents that use
-- them most. internal.passage compiles a pattern for each row, so plain search is tried first.
with uses as (
    select
        cells.term,
        cells.number,
        cells.prominence,
        unnest(min_by(term_doc.doc, (-term_doc.count, term_doc.doc), 2)) as doc,
        generate_subscripts(min(term_doc.doc, 2), 1) as place
    from shown_cells as cells
    inner join term_doc on cells.term = term_doc.term and cells.class = term_doc.class
    where cells.prominence is not null
    group by cells.term, cells.number, cells.prominence
),

chosen as materialized (
    select * from uses
    order by prominence * place * place, number, term, place
    limit $passages
),

texts as materialized (
    select
        doc,
        name,
        text,
        ' ' || regexp_replace(lower(text), '[^a-z0-9]', ' ', 'g') || ' ' as words
    from documents
    where doc in (select chosen.doc from chosen) and text is not null
),

found as (
    select
        chosen.*,
        texts.name,
        texts.text,
        -- A Chinese character says about as much as two letters.
        case when strlen(chosen.term) = length(chosen.term) then 50 else 24 end as width,
        coalesce(
            nullif(strpos(texts.words, ' ' || chosen.term || ' '), 0),
            nullif(strpos(lower(texts.text), chosen.term), 0)
        ) as start
    from chosen
    inner join texts on chosen.doc = texts.doc
)

select
    term,
    number as class,
    name,
    case
        when start is null then internal.passage(text, term, width)
        else trim(regexp_replace(
            substr(text, greatest(start - width, 1), 2 * width + length(term)), '[\s\pZ]+', ' ', 'g'
        ))
    end as passage
from found
order by number, term, place;
