-- How many of a document's first words give pieces. More would cost time, and gain nothing.
create or replace macro internal.lead_length() as
40;

-- The words of a text that has one on a line.
create or replace macro internal.words_in(lines) as
list_filter(string_split(lines, chr(10)), lambda word: word != '');

-- The first words, as (doc, lead), from a (doc, tokens) relation such as internal.tokenized.
create or replace macro internal.leads(tokens_name) as table
    with lead_starts as (
        select
            doc,
            regexp_extract(
                tokens, concat('^(?:[\n\x01]*[^\n\x01]+){0,', internal.lead_length(), '}'), 0
            ) as lines
        from query_table(tokens_name)
    )

    select doc, internal.words_in(replace(lines, chr(1), chr(10))) as lead
    from lead_starts;

-- One row per piece of a document, from a (doc, lead) relation: its first words, in order.
--   ' *酒*', ' *酒店*'  a Chinese character, and two in a row, within a word or across words
--   ' arri*'            any other word's first four letters
--   ' top+up'           any other two neighbours
-- A word is Chinese if it starts so. No term starts with a space, so no piece is a term.
create or replace macro internal.pieces(leads_name) as table
    with piece_units as (
        select
            leads.doc,
            flatten(list_transform(
                -- A token with a space is an n-gram, whose words the lead has already.
                list_filter(leads.lead, lambda word: word not like '% %'),
                lambda word: case
                    when internal.is_han(word) then string_split(word, '') else [word]
                end
            )) as units
        from query_table(leads_name) as leads
    ),

    piece_places as (
        select doc, unnest(units) as unit, unnest(list_slice(units, 2, array_length(units))) as next
        from piece_units
    ),

    piece_spellings as (
        select
            doc,
            unnest([
                case
                    when internal.is_han(unit) then ' *' || unit || '*'
                    else ' ' || left(unit, 4) || '*'
                end,
                case
                    when internal.is_han(unit) and internal.is_han(next)
                        then concat(' *', unit, next, '*')
                    when next != '' then concat(' ', unit, '+', next)
                end
            ]) as term
        from piece_places
        where unit != ''
    )

    select doc, term, count(*) as count
    from piece_spellings
    where term is not null
    group by doc, term;

-- A (doc, term, count) relation with those pieces as further terms.
create or replace macro internal.with_pieces(counts_name, leads_name) as table
    select doc, term, count from query_table(counts_name)
    union all
    select doc, term, count from internal.pieces(leads_name);

-- Pairs of words are as many as the words, and tell less.
create or replace macro internal.discount(feature) as
case when feature like ' %+%' then 7e-1 else 1e0 end;
