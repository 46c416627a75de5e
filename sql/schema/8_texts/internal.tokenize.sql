-- A (doc, text) relation as (doc, words), under the stored text options: what text/tokenizer.py
-- does, with the corpus's own terms in place of jieba's dictionary.

-- The runs of 2 to `longest` words that cross no dropped one, which stands as ''.
create or replace macro internal.runs_of(words, longest) as
flatten(list_transform(
    range(2, longest + 1),
    lambda size: list_transform(
        list_filter(
            list_transform(range(len(words) - size + 1), lambda skip: words[skip + 1:skip + size]),
            lambda run: not list_contains(run, '')
        ),
        lambda run: array_to_string(run, ' ')
    )
));

-- Runs of Chinese as their characters and then their pairs, as `--tokenizer chars` gives them.
create or replace macro internal.character_grams(runs) as
flatten(list_transform(
    runs,
    lambda run: case
        when not internal.is_han(run) then internal.other_tokens(run)
        else string_split(run, '') || list_transform(range(1, length(run)), lambda i: run[i:i + 1])
    end
));

create or replace macro internal.tokenize(texts_name) as table
    with tokenize_rules as (
        select *, min_length = 1 and ngrams = 1 and not han_only and stopwords = [] as is_plain
        from internal.text_rules
        where
            case
                when beyond_sql is null then true
                else error(
                    'SQL cannot tokenise as this corpus was, with ' || beyond_sql
                    || '. Use the command line or Python, or pass tokens to classify().'
                )
            end
    ),

    tokenize_stripped as (
        select * from internal.stripped(texts_name, 'internal.templates')
    ),

    tokenize_runs as (
        select own.doc, rules.tokenizer, internal.script_runs(own.text, rules.ngrams > 1) as runs
        from internal.folded('tokenize_stripped') as own
        cross join tokenize_rules as rules
        where rules.tokenizer != 'whitespace'
    ),

    tokenize_sentences as (
        select doc, runs from tokenize_runs
        where tokenizer != 'chars'
    ),

    tokenize_known as (
        select term from terms
        union all
        select unnest(stopwords) as term from tokenize_rules
    ),

    tokenize_cut as (
        select doc, words from internal.cut('tokenize_sentences', 'tokenize_known')
        union all
        select doc, internal.character_grams(runs) as words
        from tokenize_runs
        where tokenizer = 'chars'
        union all
        select texts.doc, regexp_extract_all(texts.text, '[^\s\pZ\v\x1c-\x1f\x85]+') as words
        from tokenize_stripped as texts
        cross join tokenize_rules as rules
        where rules.tokenizer = 'whitespace'
    ),

    tokenize_each as (
        select cut.doc, unnest(cut.words) as word, generate_subscripts(cut.words, 1) as place
        from tokenize_cut as cut
        cross join tokenize_rules as rules
        where not rules.is_plain
    ),

    tokenize_kept as (
        select
            own.doc,
            rules.ngrams,
            list(
                case
                    when
                        own.word = 'ǂ'
                        or length(own.word) < rules.min_length
                        or (rules.han_only and not internal.is_han(own.word))
                        or own.word in (select unnest(stopwords) from tokenize_rules)
                        then ''
                    else own.word
                end
                order by own.place
            ) as words
        from tokenize_each as own
        cross join (select min_length, han_only, ngrams from tokenize_rules) as rules
        group by own.doc, rules.ngrams
    )

    select cut.doc, cut.words
    from tokenize_cut as cut
    cross join tokenize_rules as rules
    where rules.is_plain
    union all
    select
        doc, list_filter(words, lambda word: word != '') || internal.runs_of(words, ngrams) as words
    from tokenize_kept;
