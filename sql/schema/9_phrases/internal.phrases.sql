-- The rows of a relation with phrases as `term`, once for each shorter phrase `inside` that.
create or replace macro internal.phrase_parts(phrases_name) as table
    with part_units as (
        select
            *,
            regexp_extract_all(term, '[' || internal.han() || ']|[^ ' || internal.han() || ']+')
                as units
        from query_table(phrases_name)
    ),

    part_spans as (
        select *, unnest(range(first + 1, len(units) + 1)) as last
        from (select *, unnest(range(1, len(units))) as first from part_units) as starts
    )

    select
        * exclude (units, first, last),
        -- Without its spaces, as is every key that it is compared with.
        array_to_string(units[first:last], '') as inside
    from part_spans
    where last - first + 1 < len(units);

-- One row per phrase of the corpus, whatever its class: a run of two to six words in one clause
--   that recurs          in enough documents for the size of the corpus and of its classes
--   that holds together  each two neighbours meet twice as often as chance would have them
--   that stands alone    no function word dangles at an end, and no longer phrase has most of its
--                        documents. 了 and its kin, or a number, may end one
--                        that mostly ends a clause
create or replace view internal.phrases as
with corpus as (
    select
        greatest(
            least(greatest(ceil(count(*) / 500), 2), 5),
            -- With a fixed floor, nearly every run in a large corpus would be a candidate.
            least(count(*) // 2500, (select median(classes.docs) // 10 from classes))
        ) as least_docs
    from documents
),

-- No row keeps its whole clause: where DuckDB stores these rows, that would be its length squared.
places as (
    select
        doc,
        clause_number,
        len(nexts) as last_place,
        unnest(numbers) as place,
        unnest(firsts) as word,
        unnest(nexts) as next
    from (
        select
            doc,
            row_number() over () as clause_number,
            range(1, len(words)) as numbers,
            list_slice(words, 1, len(words) - 1) as firsts,
            words[2:] as nexts
        from internal.clauses('internal.tokenized')
    ) as numbered
),

neighbors as (
    select
        doc,
        internal.pair(clause_number, places.place) as place,
        word,
        next,
        places.place = last_place as ends_clause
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

bonded as (
    select neighbors.*, neighbors.place - row_number() over (order by neighbors.place) as chain
    from neighbors
    semi join bonds on neighbors.word = bonds.word and neighbors.next = bonds.next
),

chains as (
    select
        any_value(doc) as doc,
        list_prepend(min_by(word, place), list(next order by place)) as words,
        bool_or(ends_clause) as ends_clause
    from bonded
    -- A slice copies its whole list, so a chain as long as a book is taken in parts.
    group by chain, place // 256
),

starts as (
    select *, words[first] as word
    from (select *, unnest(range(1, len(words))) as first from chains) as numbered
),

-- A run of seven words is no phrase, but shows that those within it are cut out of something.
runs as (
    select
        doc,
        array_to_string(words[first:last], ' ') as spaced,
        word as first_word,
        words[last] as last_word,
        last - first = 6 as is_too_long,
        ends_clause and last = len(words) as is_final
    from (
        select *, unnest(range(first + 1, least(first + 6, len(words)) + 1)) as last from starts
    ) as spans
    where
        is_too_long or (
            first_word not in (
                select word from internal.function_words
                where not may_start
            )
            and last_word not in (
                select word from internal.function_words
                where not may_end
            )
        )
),

cuts as materialized (
    select spaced, is_too_long, count(distinct doc) as docs
    from runs
    group by spaced, is_too_long, last_word
    having
        count(*) > 1
        and (
            is_too_long
            or avg(cast(is_final as integer)) >= 0.5
            or not (
                last_word in (select word from internal.function_words)
                or regexp_full_match(last_word, '[0-9]+')
            )
        )
),

candidates as materialized (
    select
        internal.spelt(spaced) as term,
        bool_and(is_too_long) as is_too_long,
        cast(sum(docs) as bigint) as docs
    from cuts
    group by all
    having sum(docs) >= (select least_docs from corpus)
),

holders as materialized (
    select inside, max(docs) as docs from internal.phrase_parts('candidates')
    group by inside
)

select candidates.term
from candidates
left join holders on replace(candidates.term, ' ', '') = holders.inside
left join terms on candidates.term = terms.term
where
    length(candidates.term) > 2
    and not candidates.is_too_long
    and coalesce(holders.docs, 0) < 0.7 * candidates.docs
    -- What is mostly cut as one word is a term.
    and coalesce(terms.docs, 0) < candidates.docs;
