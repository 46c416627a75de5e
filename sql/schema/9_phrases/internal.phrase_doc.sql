-- A phrase is spelt with spaces only between words that are not Chinese. So it is one phrase
-- however it was cut, and a document has it wherever a clause has those characters in a row.

create or replace macro internal.has_han(content) as
strlen(content) > length(content) and regexp_matches(content, '[' || internal.han() || ']');

-- Words that are joined by spaces, spelt so.
create or replace macro internal.spelt(spaced) as
regexp_replace(spaced, ' *([' || internal.han() || ']) *', '\1', 'g');

-- One row per stretch of a (doc, tokens) relation that has no punctuation in it, with its `words`.
-- A token with a space is an n-gram.
create or replace macro internal.clauses(tokens_name) as table
    select doc, clause, internal.words_in(clause) as words
    from (
        select doc, unnest(clauses) as clause
        from (select doc, string_split(tokens, chr(1)) as clauses from query_table(tokens_name))
            as lists
    ) as stretches
    where strlen(clause) > 3 and not contains(clause, ' ');

-- One row per phrase of a one-column relation and document that has it, as (term, doc).
-- Each place in a clause is looked up by its first two characters, or words.
create or replace macro internal.phrase_doc(phrases_name, tokens_name) as table
    with sought as materialized (
        select
            given.term,
            internal.has_han(given.term) as is_han,
            case when is_han then replace(given.term, ' ', '') else given.term end as spelling,
            case when is_han then length(spelling) else len(string_split(spelling, ' ')) end as size
        from query_table(phrases_name) as given (term)
    ),

    sought_heads as (
        select distinct
            is_han,
            size,
            case
                when is_han then left(spelling, 2)
                else split_part(spelling, ' ', 1) || split_part(spelling, ' ', 2)
            end as head
        from sought
    ),

    character_runs as (
        select doc, replace(clause, chr(10), '') as run
        from internal.clauses(tokens_name)
        where strlen(clause) > length(clause) and (select bool_or(sought.is_han) from sought)
    ),

    character_places as (
        select doc, run, unnest(range(1, length(run))) as place
        -- Each cut of a text that is not ASCII scans it from the start, so a long one goes in laps.
        from (
            select doc, substr(run, unnest(range(1, length(run) + 1, 200)), 240) as run
            from character_runs
        ) as laps
    ),

    -- Each slice of a list copies all of it, so a long clause goes in laps too, each with its next.
    word_clauses as (
        select
            doc,
            case
                when strlen(clause) < 2000 then [clause]
                else regexp_extract_all(clause, '(?:[^\n]+\n*){1,100}')
            end as laps
        from internal.clauses(tokens_name)
        where
            regexp_matches(clause, '[^\n' || internal.han() || ']\n+[^\n' || internal.han() || ']')
            and not (select bool_and(sought.is_han) from sought)
    ),

    word_laps as (
        select doc, next, internal.words_in(concat(lap, next)) as words
        from (select doc, unnest(laps) as lap, unnest(laps[2:]) as next from word_clauses) as paired
    ),

    word_places as (
        select
            doc,
            words,
            unnest(range(1, case when next is null then len(words) else 101 end)) as place
        from word_laps
    ),

    spelt_there as (
        select places.doc, substr(places.run, places.place, heads.size) as spelling
        from character_places as places
        inner join sought_heads as heads
            on heads.is_han and substr(places.run, places.place, 2) = heads.head
        -- 1个小时 is not in 11个小时.
        where
            ascii(heads.head) > 127
            or places.place = 1
            or ascii(substr(places.run, places.place - 1, 1)) > 127
        union all
        select
            places.doc,
            array_to_string(places.words[places.place:places.place + heads.size - 1], ' ')
                as spelling
        from word_places as places
        inner join sought_heads as heads
            on
                not heads.is_han
                and places.words[places.place] || places.words[places.place + 1] = heads.head
    )

    select distinct sought.term, spelt_there.doc
    from spelt_there
    inner join sought on spelt_there.spelling = sought.spelling;

-- The same for one phrase, which most documents can be seen not to have.
create or replace macro internal.holders(phrase) as table
    with holder_tokens as (
        select doc, tokens from internal.tokenized
        where contains(replace(tokens, chr(10), ''), replace(phrase, ' ', ''))
    ),

    holder_phrase as (
        select phrase as term
    )

    select * from internal.phrase_doc('holder_phrase', 'holder_tokens');
