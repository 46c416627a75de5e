-- Raw text to tokens with no tokenizer, for clients that have only SQL.

-- The part of NFKC that texts use, since DuckDB has only NFC: full-width letters and digits,
-- raised, lowered and circled digits, half-width kana, and a few signs and ligatures.
create or replace macro internal.narrow(lowered) as
list_reduce( -- noqa: PRS
    string_split(
        '℃ c|℉ f|™tm|№no|㎡m2|㎏kg|㎎mg|㎞km|㎝cm|㎜mm|ﬀff|ﬁfi|ﬂfl|ﬃffi|ﬄffl|½1 2|¼1 4|¾3 4|⑩10|'
        || 'ⅱii|ⅲiii|ⅳiv|ⅵvi|ⅶvii|ⅷviii|ⅸix|ⅺxi|ⅻxii|⑴ 1 |⑵ 2 |⑶ 3 |⑷ 4 |⑸ 5 |⒈1 |⒉2 |⒊3 ',
        '|'
    ),
    lambda so_far, sign: replace(so_far, left(sign, 1), substr(sign, 2)),
    translate(
        lowered,
        'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９'
        || '⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨ⅰⅴⅹªºµ'
        || 'ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝﾞﾟ',
        'abcdefghijklmnopqrstuvwxyz0123456789'
        || '01234567890123456789123456789ivxaoμ'
        || 'ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテト'
        || 'ナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン' || chr(12441) || chr(12442)
    )
);

-- A text in lower case and normal width, less its invisible characters: see text/folding.py.
create or replace macro internal.fold(content) as
nfc_normalize(regexp_replace(
    replace(
        case
            -- Few texts have anything to narrow, and looking is much cheaper than doing.
            when regexp_matches(content, '[ª-¾⁰-ⅻ①-⒊㎎-㎡ﬀ-ﬄ０-９Ａ-Ｚａ-ｚｦ-ﾟ]')
                then internal.narrow(lower(content))
            else lower(content)
        end,
        -- A zero-width space is the one invisible character that ends a word.
        chr(8203), ' '
    ),
    '[\p{Cf}\x{fe00}-\x{fe0f}\x{e0100}-\x{e01ef}]', '', 'g'
));

-- A text's runs of Chinese characters, and its words in other scripts.
create or replace macro internal.script_runs(content) as
regexp_extract_all(
    regexp_replace(internal.fold(content), '[^' || internal.han() || ']+', ' \0 ', 'g'),
    '[\pL\pN' || internal.han() || '][\pL\pN\pM' || internal.han() || ']*'
);

-- One row per document of a (doc, text) relation, with its tokens in order. Chinese is cut from
-- the left at the longest of a one-column relation of words, or else after one character. Any
-- other script gives whole words.
--
-- All matches are found at once by joins. Only choosing among them goes in order, and that works on
-- a run's `joints`: a number whose bit i is set if character i, from 0, goes on with a word.
create or replace macro internal.cut(texts_name, words_name) as table
    with cut_texts as (
        select texts.doc, internal.script_runs(texts.text) as runs
        from query_table(texts_name) as texts
    ),

    cut_runs as (
        select doc, run, place, internal.is_han(run) as is_han
        from (
            -- A text with no word in it must keep its row.
            select
                doc,
                unnest(case when len(runs) > 0 then runs else [''] end) as run,
                generate_subscripts(runs, 1) as place
            from cut_texts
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
            list_reduce(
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
                when not parts.is_han then [parts.run]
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
