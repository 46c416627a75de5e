-- Passages: finding, in a text as it was written, a place where a term was counted.

-- A pattern for a term, whatever its case, width or script there. A huge one gives only its start.
create or replace macro internal.spelling(word) as
array_to_string(
    list_transform(
        string_split(left(word, 200), ''),
        lambda letter: case
            when letter = ' ' then '\s*'
            when letter = chr(39) then '[’' || letter || ']'
            when ascii(letter) > 8000 then regexp_escape(letter) || '[\s\x{fe0f}]*?'
            when
                regexp_matches(letter, '[a-z0-9]')
                then '[' || letter || chr(ord(letter) + 65248) || ']'
            else regexp_escape(letter)
        end
    ),
    ''
);

-- Where a pattern first matches between two others: the characters before it, and its own.
create or replace macro internal.first_span(searched, earlier, pattern, later) as
list_transform(
    ['(?is)^(.*?' || earlier || ')(' || pattern || ')' || later],
    lambda whole: list_transform(
        [length(regexp_extract(searched, whole, 2))],
        lambda own: case when own > 0 then [length(regexp_extract(searched, whole, 1)), own] end
    )[1]
)[1];

-- The same for a pattern's nth match.
create or replace macro internal.nth_span(searched, pattern, hits, nth) as
[
    length(array_to_string(regexp_split_to_array(searched, pattern)[:nth] || hits[:nth - 1], '')),
    length(hits[nth])
];

-- The tokens before a term's first use and after it. A phrase or an n-gram spans several tokens.
create or replace macro internal.flanks(tokens, word) as
list_transform(
    [chr(10) || replace(tokens, chr(1), chr(10)) || chr(10)],
    lambda lined: list_transform(
        [
            coalesce(
                internal.first_span(lined, '\n', regexp_escape(left(word, 200)), '\n'),
                internal.first_span(lined, '\n', internal.spelling(word), '\n')
            )
        ],
        lambda span: [tokens[:span[1] - 1], tokens[span[1] + span[2]:]]
    )[1]
)[1];

-- 股 also stands inside 股份. So if its first use is the third 股 among the tokens, it is the third
-- in the text. Where stems or dropped words upset that count, the tokens beside it show the place.
-- Failing that it is the first whole word, and last the start of one.
create or replace macro internal.counted_span(searched, tokens, word) as
list_transform(
    [
        {
            'pattern': '(?i)' || internal.spelling(word),
            'hits': regexp_extract_all(searched, '(?i)' || internal.spelling(word)),
            'flanks': internal.flanks(tokens, word)
        }
    ],
    lambda sought: coalesce(
        case
            when
                len(sought.hits) = len(regexp_extract_all(tokens, sought.pattern))
                and sought.flanks[1] is not null
                then internal.nth_span(
                    searched,
                    sought.pattern,
                    sought.hits,
                    len(regexp_extract_all(sought.flanks[1], sought.pattern)) + 1
                )
        end,
        internal.first_span(
            searched,
            internal.spelling(regexp_extract(sought.flanks[1], '([^\n\x01]+)\n$', 1) || ' '),
            internal.spelling(word),
            internal.spelling(' ' || regexp_extract(sought.flanks[2], '^\n([^\n\x01]+)', 1))
        ),
        internal.first_span(
            searched, '(?:^|[^a-z0-9])', internal.spelling(word), '(?:[^a-z0-9]|$)'
        ),
        internal.first_span(
            searched, '', internal.spelling(regexp_replace(word, '^([a-z]{3,})[a-z]$', '\1')), ''
        ),
        [0, 0]
    )
)[1];

create or replace macro internal.one_line(content) as
trim(regexp_replace(content, '[\s\pZ]+', ' ', 'g'));

-- Three parts: `width` characters before the term, the term as written, and as many after it.
-- `cut_mark` shows where the text goes on.
create or replace macro internal.passage(content, tokens, word, width, cut_mark := '') as
list_transform(
    [internal.counted_span(internal.simplified(content), tokens, word)],
    lambda span: [
        case when span[1] > width then cut_mark else '' end
        || content[greatest(span[1] - width, 0) + 1:span[1]],
        content[span[1] + 1:span[1] + span[2]],
        content[span[1] + span[2] + 1:span[1] + span[2] + width]
        || case when span[1] + span[2] + width < length(content) then cut_mark else '' end
    ]
)[1];
