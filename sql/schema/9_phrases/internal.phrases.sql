-- One row per `term` of a relation of phrases and each shorter `part` that lies within it.
create or replace macro internal.phrase_parts(phrases_name) as table
    with part_units as (
        select
            term,
            regexp_extract_all(term, '[' || internal.han() || ']|[^ ' || internal.han() || ']+')
                as units
        from (select distinct term from query_table(phrases_name)) as given
    ),

    part_spans as (
        select term, units, first, unnest(range(first + 1, len(units) + 1)) as last
        from (select *, unnest(range(1, len(units))) as first from part_units) as starts
    )

    select term, internal.spelt(array_to_string(units[first:last], ' ')) as part
    from part_spans
    where last - first + 1 < len(units);

-- One row per phrase of the corpus, whatever its class: a run of two to six words in one clause
--   that recurs          in 2 to 5 documents or more, by the size of the corpus
--   that holds together  each two neighbours meet twice as often as chance would have them
--   that stands alone    no function word dangles at an end, and no longer phrase has most of its
--                        documents. 了 and its kin may end one that mostly ends its clause
create or replace view internal.phrases as
with corpus as (
    select least(greatest(ceil(count(*) / 500), 2), 5) as least_docs from documents
),

places as (
    select doc, clause_number, words, unnest(range(1, len(words))) as place
    from (
        select doc, words, row_number() over () as clause_number
        from internal.clauses('internal.tokenized')
    ) as numbered
),

neighbors as materialized (
    select
        doc,
        internal.pair(clause_number, place) as place,
        words[place] as word,
        words[place + 1] as next,
        place + 1 = len(words) as ends_clause
    from places
),

bonds as (
    select pairs.word, pairs.next
    from (
        select word, next, count(*) as count from neighbors
        group by word, next
        having count(*) >= (select least_docs from corpus)
    ) as pairs
    inner join terms as one on pairs.word = one.term
    inner join terms as other on pairs.next = other.term
    where
        pairs.count * (select sum(terms.count) from terms) >= 2e0 * one.count * other.count
        and not regexp_matches(pairs.word || ' ' || pairs.next, '(^| )\pP')
),

chains as (
    select
        doc,
        word,
        [next, lead(next, 1) over ahead, lead(next, 2) over ahead, lead(next, 3) over ahead,
        lead(next, 4) over ahead] as following,
        [place, lead(place, 1) over ahead, lead(place, 2) over ahead, lead(place, 3) over ahead,
        lead(place, 4) over ahead] as places,
        [ends_clause, lead(ends_clause, 1) over ahead, lead(ends_clause, 2) over ahead,
        lead(ends_clause, 3) over ahead, lead(ends_clause, 4) over ahead] as endings
    from neighbors
    semi join bonds on neighbors.word = bonds.word and neighbors.next = bonds.next
    window ahead as (order by place)
),

runs as (
    select
        doc,
        word || ' ' || array_to_string(following[1:size], ' ') as spaced,
        following[size] as last_word,
        endings[size] as ends_clause
    from (
        select *, unnest(range(1, 6)) as size from chains
        where word not in (select word from internal.function_words where not may_start)
    ) as sized
    where
        places[size] = places[1] + size - 1
        and last_word not in (select word from internal.function_words where not may_end)
),

cuts as (
    select spaced, last_word, count(distinct doc) as docs, avg(cast(ends_clause as int)) as ending
    from runs
    group by spaced, last_word
    having count(*) > 1
),

candidates as materialized (
    select internal.spelt(spaced) as term, sum(docs) as docs
    from cuts
    where ending >= 0.5 or last_word not in (select word from internal.function_words)
    group by all
    having sum(docs) >= (select least_docs from corpus) and length(term) > 2
),

incomplete as (
    select parts.part as term
    from internal.phrase_parts('candidates') as parts
    inner join candidates as longer on parts.term = longer.term
    inner join candidates as shorter on parts.part = shorter.term
    where longer.docs >= 0.7 * shorter.docs
)

select candidates.term
from candidates
anti join incomplete on candidates.term = incomplete.term
-- What is mostly cut as one word is a term.
anti join terms on candidates.term = terms.term and candidates.docs <= terms.docs;
