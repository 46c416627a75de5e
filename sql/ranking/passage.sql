-- Patterns that find a term in original text, whatever its letter case or width there.
-- A whole word is preferred; failing that, the start of one, which finds a stem.
create or replace macro internal.spelling(word) as
array_to_string(
    list_transform(
        string_split(word, ''),
        lambda letter: case
            when letter = ' ' then '\s*'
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

create or replace macro internal.around(content, pattern, width) as
nullif(regexp_extract(content, format('(?is).{{0,{0}}}{1}.{{0,{0}}}', width, pattern)), '');

-- The term with about `width` characters on each side, on one line.
create or replace macro internal.passage(content, word, width) as
trim(regexp_replace(
    coalesce(
        internal.around(content, internal.whole_word(word), width),
        internal.around(content, internal.word_start(word), width),
        left(content, 2 * width)
    ),
    '[\s\pZ]+',
    ' ',
    'g'
));
