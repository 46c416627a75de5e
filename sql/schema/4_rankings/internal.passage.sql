-- Patterns that find a term in original text, whatever its case, width or script there.
-- A whole word is preferred; failing that, the start of one, which finds a stem.
create or replace macro internal.spelling(word) as
array_to_string(
    list_transform(
        string_split(word, ''),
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

create or replace macro internal.whole_word(word) as
case when regexp_matches(word, '^\w') then '(?:^|[^a-z0-9])' else '' end
|| internal.spelling(word)
|| case when regexp_matches(word, '\w$') then '(?:[^a-z0-9]|$)' else '' end;

create or replace macro internal.word_start(word) as
internal.spelling(regexp_replace(word, '^([a-z]{3,})[a-z]$', '\1'));

-- The first match in the `searched` form of a text, with `width` characters of the text itself on
-- each side, and `cut_mark` where it goes on.
-- A pattern that counted those characters itself would take far longer to compile.
create or replace macro internal.around(content, searched, pattern, width, cut_mark) as
list_transform(
    [length(nullif(regexp_extract(searched, '(?is)^.*?' || pattern), ''))],
    lambda stop: list_transform(
        [stop - length(regexp_extract(searched, '(?is)' || pattern)) - width],
        lambda skipped: case when skipped > 0 then cut_mark else '' end
        || content[greatest(skipped, 0) + 1:stop + width]
        || case when stop + width < length(content) then cut_mark else '' end
    )[1]
)[1];

create or replace macro internal.one_line(content) as
trim(regexp_replace(content, '[\s\pZ]+', ' ', 'g'));

-- The term with about `width` characters on each side, on one line.
create or replace macro internal.passage(content, word, width, cut_mark := '') as
internal.one_line(list_transform(
    [internal.simplified(content)],
    lambda searched: coalesce(
        internal.around(content, searched, internal.whole_word(word), width, cut_mark),
        internal.around(content, searched, internal.word_start(word), width, cut_mark),
        left(content, 2 * width)
    )
)[1]);
