-- Raw text to tokens with no tokenizer, for clients that have only SQL.

-- A folded text's wholes (see text/wholes.py), its runs of Chinese and of other scripts that have
-- no spaces, and its other words.
create or replace macro internal.run_pattern() as
internal.whole_pattern() || '|[' || internal.han() || ']+|[' || internal.unspaced() || ']+|'
|| '[\pL\pN][^\pP\pS\pZ\pC' || internal.han() || internal.unspaced() || ']*';

-- Those runs and, if punctuation is to be `marked`, the letter ǂ for it.
create or replace macro internal.script_runs(folded, marked) as
case
    when marked
        then list_transform(
            regexp_extract_all(folded, internal.run_pattern() || '|[\pP\pS]'),
            lambda run: case
                when regexp_full_match(run, internal.run_pattern()) then run else 'ǂ'
            end
        )
    else regexp_extract_all(folded, internal.run_pattern())
end;

-- A run that is not Chinese as its tokens: itself, or its pairs if its script has no spaces.
create or replace macro internal.other_tokens(run) as
case
    when ascii(run) > 3583 and regexp_matches(run, '^[' || internal.unspaced() || '].')
        then list_transform(range(1, length(run)), lambda i: run[i:i + 1])
    else [run]
end;

-- One row per document of a (doc, runs) relation, with its tokens in order. Chinese is cut from
-- the left at the longest of a one-column relation of words, or else after one character.
--
-- All matches are found at once by joins. Only choosing among them goes in order, and that works on
-- a run's `joints`: a number whose bit i is set if character i, from 0, goes on with a word.
create or replace macro internal.cut(runs_name, words_name) as table
    with cut_runs as (
        select doc, run, place, internal.is_han(run) as is_han
        from (
            -- A text with no word in it must keep its row.
            select
                doc,
                unnest(case when len(runs) > 0 then runs else [''] end) as run,
                generate_subscripts(runs, 1) as place
            from query_table(runs_name)
        ) as listed
    ),

    cut_parts as materialized (
        select row_number() over () as id, doc, is_han, run, internal.pair(place, part) as place
        from (
            select doc, is_han, place, unnest(parts) as run, generate_subscripts(parts, 1) as part
            from (
                -- Joints have 63 bits. The cap also bounds what substr has to scan.
                select
                    *,
                    case
                        when is_han and length(run) > 60 then regexp_extract_all(run, '.{1,60}')
                        else [run]
                    end as parts
                from cut_runs
            ) as capped
        ) as listed
    ),

    cut_words as materialized (
        select known.word
        from query_table(words_name) as known (word)
        where length(known.word) > 1 and internal.is_han(known.word)
    ),

    cut_heads as (
        select distinct left(word, 2) as head, length(word) as size
        from cut_words
    ),

    cut_starts as (
        select id, run, unnest(range(length(run) - 1)) as start
        from cut_parts
        where is_han
    ),

    cut_matches as (
        -- One number that sorts by start, and then puts the longest first.
        select starts.id, starts.start * 64 + 63 - heads.size as span
        from cut_starts as starts
        inner join cut_heads as heads on substr(starts.run, starts.start + 1, 2) = heads.head
        where
            starts.start + heads.size <= length(starts.run)
            and substr(starts.run, starts.start + 1, heads.size) in (select word from cut_words)
    ),

    cut_joints as (
        select
            id,
            list_reduce( -- noqa: PRS
                list_sort(list(span)),
                lambda taken, next: case
                    when taken >> (next // 64) > 0 then taken
                    else taken | (((cast(1 as bigint) << (63 - next % 64)) - 2) << (next // 64))
                end,
                cast(0 as bigint)
            ) as joints
        from cut_matches
        group by id
    ),

    cut_tokens as (
        select
            parts.doc,
            parts.place,
            case
                when parts.run = '' then []
                when not parts.is_han then internal.other_tokens(parts.run)
                when found.joints is null then string_split(parts.run, '')
                else list_transform(
                    list_filter(range(length(parts.run)), lambda i: (found.joints >> i) & 1 = 0),
                    -- Adding 1 flips a number's trailing ones, and one bit more: the word's length.
                    lambda i: substr(
                        parts.run,
                        i + 1,
                        bit_count(xor(found.joints >> (i + 1), (found.joints >> (i + 1)) + 1))
                    )
                )
            end as tokens
        from cut_parts as parts
        left join cut_joints as found on parts.id = found.id
    )

    select doc, flatten(list(tokens order by place)) as words
    from cut_tokens
    group by doc;
