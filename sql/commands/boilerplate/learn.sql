-- The rows of internal.templates. A shape is one if it recurs, in 2% of a class and five texts at
-- least; if it leans to that class or is in a fifth of all texts; and if its form gives it away:
--   fixed    a URL, a sentence, or words around a number, that keep to the start or end of a line
--   framed   a label before a colon, words in brackets, or the end of a line with no full stop, in
--            half of the texts that have it at all. A topic word stands mostly in running text
--   near     it mostly stands in a row of recurring segments with one of those
-- Short texts repeat what people really say. So unless a colon or brackets frame it, a shape must
-- be under a tenth of its texts, or be in a quarter of a class and under half of its texts.
-- Reads memory.boilerplate_sample (sample.sql).
with texts as (
    select distinct doc, text from memory.boilerplate_sample
),

sizes as (
    select class, count(*) as docs, sum(count(*)) over () as all_docs
    from memory.boilerplate_sample
    group by class
),

segments as materialized (
    select
        *,
        lead(gap, 1, '') over in_text as next_gap,
        lead(body, 1, '') over in_text as next_body,
        lead(gap, 2, '') over in_text as gap_after_next,
        max(line) filter (body != '') over (partition by doc)
        > min(line) over (partition by doc) as has_lines,
        least(place - min(place) over in_line, max(place) over in_line - place) < 3 as is_at_edge,
        length(body) / sum(length(body)) over (partition by doc) as part_of_text
    from internal.segments('texts')
    window in_text as (partition by doc order by place), in_line as (partition by doc, line)
),

by_class as (
    select segments.shape, drawn.class, count(distinct segments.doc) as docs
    from segments
    inner join memory.boilerplate_sample as drawn on segments.doc = drawn.doc
    where segments.shape not in ('', '0')
    group by segments.shape, drawn.class
),

rates as (
    select
        by_class.*,
        by_class.docs >= greatest(5, 0.02 * sizes.docs) as recurs,
        by_class.docs / sizes.docs as share,
        sum(by_class.docs) over (partition by by_class.shape) as shape_docs,
        (shape_docs - by_class.docs) / greatest(sizes.all_docs - sizes.docs, 1) as share_elsewhere,
        shape_docs / sizes.all_docs as share_of_all
    from by_class
    inner join sizes on by_class.class = sizes.class
),

recurring as (
    select shape, max(share) as share
    from rates
    where recurs and (share >= 2.5 * share_elsewhere or share_of_all >= 0.2)
    group by shape
),

uses as materialized (
    select
        *,
        regexp_matches(next_gap, '^[\s\pZ]*[:：]') as is_label,
        regexp_matches(gap, '[(（【〔\[][\s\pZ]*$') as is_bracketed,
        regexp_matches(next_gap, '^(?:&nbsp;?|[\s\pZ])*[\[|]')
        or (has_lines and regexp_matches(next_gap, '^(?:&nbsp;?|[\s\pZ])*(?:\n|$)')) as is_set_off,
        place - lag(place, 1, place) over (partition by doc order by place) > 3 as is_apart
    from segments
    where shape in (select recurring.shape from recurring)
),

forms as (
    select
        uses.shape,
        -- A word in Latin letters says about as much as two Chinese characters.
        length(replace(
            regexp_replace(uses.shape, '[^ 0' || internal.han() || ']+', '__', 'g'), ' ', ''
        )) as size,
        avg(cast(is_at_edge and not ends_with(gap, '《') as integer)) >= 0.6
        or max(recurring.share) >= 0.25 as keeps_to_edge,
        median(part_of_text) < case when max(recurring.share) >= 0.25 then 0.5 else 0.1 end
            as is_slight,
        count(distinct doc) filter ((is_label or is_bracketed) and part_of_text < 0.5)
            as enclosed_docs,
        count(distinct doc) filter (is_label or is_bracketed or is_set_off) as framed_docs,
        avg(cast(
            (is_label or is_bracketed)
            and internal.is_short(next_body)
            and not contains(next_gap, chr(10))
            and not regexp_matches(gap_after_next, '^[,，。、！？!?；]') as integer
        )) >= 0.8 as takes_value
    from uses
    inner join recurring on uses.shape = recurring.shape
    group by uses.shape
),

mentions as (
    select framed.shape, count(*) as docs
    from (
        select shape from forms
        where framed_docs >= 5
    ) as framed
    inner join (select lower(text) as text from texts) as lowered
        on contains(lowered.text, framed.shape)
    group by framed.shape
),

evident as (
    select forms.shape
    from forms
    left join mentions on forms.shape = mentions.shape
    where
        case when forms.is_slight then forms.framed_docs else forms.enclosed_docs end
        >= greatest(5, mentions.docs / 2)
        or (
            forms.is_slight and forms.keeps_to_edge and (
                forms.shape like 'http%://%'
                or forms.size >= case when contains(forms.shape, '0') then 4 else 8 end
            )
        )
),

in_rows as (
    select doc, shape, count_if(is_apart) over (partition by doc order by place) as row_number
    from uses
),

company as (
    select
        shape,
        bool_or(shape in (select evident.shape from evident)) over (partition by doc, row_number)
            as is_near
    from in_rows
)

select company.shape, forms.takes_value
from company
inner join forms on company.shape = forms.shape
where forms.is_slight or company.shape in (select evident.shape from evident)
group by company.shape, forms.takes_value
having avg(cast(company.is_near as integer)) >= 0.6;
