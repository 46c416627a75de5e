-- Raw text as text/entities.py and text/folding.py prepare it. The constants of the stored rules,
-- such as internal.entity_pattern(), are macros that text/sql_rules.py gives.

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
        'ａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ０１２３４５６７８９＇＋＃＆＠．：／？＝％－'
        || '⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉①②③④⑤⑥⑦⑧⑨ⅰⅴⅹªºµ'
        || 'ｦｧｨｩｪｫｬｭｮｯｰｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜﾝﾞﾟ',
        'abcdefghijklmnopqrstuvwxyz0123456789''+#&@.:/?=%-'
        || '01234567890123456789123456789ivxaoμ'
        || 'ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテト'
        || 'ナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン' || chr(12441) || chr(12442)
    )
);

-- Character by character, so a text keeps its length. OpenCC also knows a few exceptions by word.
create or replace macro internal.simplified(content) as
case
    when regexp_matches(content, '[' || internal.traditional() || ']')
        then translate(content, internal.traditional(), internal.simple())
    else content
end;

-- The character for an entity's name, or NULL.
create or replace macro internal.entity(name) as
case
    when name not like '#%'
        then nullif(left(split_part(internal.entity_table(), '&' || name || ';', 2), 1), '')
    else try(chr(try_cast(replace(lower(substr(name, 2)), 'x', '0x') as integer)))
end;

create or replace macro internal.unescaped(content) as
case
    when regexp_matches(content, internal.entity_pattern())
        then array_to_string(
            list_transform(
                regexp_extract_all(content, internal.entity_pattern() || '|[^&]+|&'),
                lambda part: coalesce(
                    internal.entity(rtrim(regexp_extract(part, internal.entity_pattern(), 1), ';')),
                    part
                )
            ),
            ''
        )
    else content
end;

-- A text in lower case and normal width, less the invisible characters that are part of no emoji.
create or replace macro internal.fold(content) as
nfc_normalize(regexp_replace(
    replace(
        replace(
            case
                -- Few texts have anything to narrow, and looking is much cheaper than doing.
                when regexp_matches(content, '[ª-¾⁰-ⅻ①-⒊㎎-㎡ﬀ-ﬄ０-９Ａ-Ｚａ-ｚｦ-ﾟ]')
                    then internal.narrow(lower(content))
                else lower(content)
            end,
            '’', chr(39)
        ),
        -- A zero-width space is the one invisible character that ends a word.
        chr(8203), ' '
    ),
    '[^\P{Cf}\x{200d}\x{e0020}-\x{e007f}]|[\x{fe00}-\x{fe0f}\x{e0100}-\x{e01ef}]', '', 'g'
));

-- All of that for a (doc, text) relation. A step at a time, as a macro repeats its argument.
create or replace macro internal.folded(texts_name) as table
    with fold_unescaped as (
        select given.doc, internal.unescaped(given.text) as text
        from query_table(texts_name) as given
    ),

    fold_narrowed as (
        select doc, internal.fold(fold_unescaped.text) as text from fold_unescaped
    )

    select doc, internal.simplified(fold_narrowed.text) as text from fold_narrowed;
