-- Boilerplate is learnt (commands/boilerplate/learn.sql) and dropped by the segment: a URL, or a
-- run of words with no punctuation in it.

-- One row per segment of a (doc, text) relation. `gap` is what stands before it, so that a text is
-- its gaps and bodies in order. Segments that differ only in numbers, in case or in a URL's path
-- have one `shape`.
create or replace macro internal.segments(texts_name) as table
    with segment_lists as (
        select
            given.doc,
            regexp_extract_all(
                given.text,
                '(?:&#?\w+;|&nbsp|[^\pL\pN])*(?:https?://[!#-&*+-;=?-~]+|[\pL\pN](?:'
                -- An ordinal such as 第2页 starts a segment, as it often follows a text with no gap.
                || '[^\PL第]|[\pN\pM]|第\pL|[./,-][0-9]|[.''-][a-zA-Z]| [a-zA-Z0-9])*)?'
            ) as parts
        from query_table(texts_name) as given
    ),

    segment_parts as (
        select doc, unnest(parts) as part, generate_subscripts(parts, 1) as place
        from segment_lists
    ),

    segment_bodies as (
        select
            doc,
            place,
            regexp_extract(part, '^(?:&#?\w+;|&nbsp|[^\pL\pN])*') as gap,
            substr(part, length(gap) + 1) as body
        from segment_parts
    )

    select
        *,
        sum(cast(contains(gap, chr(10)) as integer)) over (partition by doc order by place) as line,
        regexp_replace(
            regexp_replace(lower(body), '^(https?://[^/?#]+).*', '\1'),
            '[0-9０-９]+(?:[./,-][0-9]+)*', '0', 'g'
        ) as shape
    from segment_bodies;

-- Six Chinese characters, or a name or a number in Latin ones.
create or replace macro internal.is_short(body) as
strlen(body) <= 18;

-- Those rows, with whether each `is_dropped`: as one of the templates, or as a short part that
-- varies. That is a template's value, or a part that has templates close by on both sides.
create or replace macro internal.marked_segments(texts_name, templates_name) as table
    with marked_own as (
        select segments.*, known.shape is not null as is_fixed, known.takes_value
        from internal.segments(texts_name) as segments
        left join query_table(templates_name) as known on segments.shape = known.shape
    )

    select
        * exclude (takes_value),
        is_fixed or coalesce(internal.is_short(body) and (
            lag(takes_value) over in_line
            or (
                bool_or(is_fixed) over (in_line rows between 2 preceding and current row)
                and bool_or(is_fixed) over (in_line rows between current row and 2 following)
            )
        ), false) as is_dropped
    from marked_own
    window in_line as (partition by doc, line order by place);

-- A (doc, text) relation without those segments.
create or replace macro internal.stripped(texts_name, templates_name) as table
    with stripped_input as (
        select given.doc, given.text from query_table(texts_name) as given
        where exists (select 1 from query_table(templates_name))
    ),

    stripped_texts as (
        select
            doc,
            string_agg(gap || case when is_dropped then ' ' else body end, '' order by place)
                as text
        from internal.marked_segments('stripped_input', templates_name)
        group by doc
    )

    select given.doc, coalesce(stripped_texts.text, given.text) as text
    from query_table(texts_name) as given
    left join stripped_texts on given.doc = stripped_texts.doc;
