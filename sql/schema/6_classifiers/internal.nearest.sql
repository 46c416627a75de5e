-- The k training documents nearest to each of a relation of vectors, by cosine.
--
-- Common terms pair every document with every other. So unless the search is exact, a query reads
-- a budget of postings, shared among its features by their part of its length, heaviest documents
-- first. The most promising documents, one for every 30 postings, are then scored in full.

-- The budget grows with the root of the corpus, up to a limit. The nearest document alone, which is
-- all that `similarity` needs, gets a small one.
create or replace macro internal.posting_budget(k, corpus_size) as
case k
    when 1 then 600
    else cast(floor(greatest(60 * k, 1200, least(20 * sqrt(corpus_size), 5000))) as integer)
end;

create or replace macro internal.nearest(vectors_name, k, exact, budget) as table
    with near_queries as (
        select
            doc as query,
            feature,
            unit,
            case
                when exact then 2147483647
                else cast(ceil(round(budget * unit * unit, 6)) as integer)
            end as reach
        from query_table(vectors_name)
    ),

    -- With no key but these two small numbers, DuckDB can sum in an array and not in a hash table.
    near_overlaps as (
        select queries.query, postings.doc, sum(queries.unit * postings.unit) as overlap
        from internal.postings as postings
        inner join near_queries as queries
            on postings.feature = queries.feature and postings.depth <= queries.reach
        where exact or postings.depth <= budget
        group by queries.query, postings.doc
    ),

    near_prospects as (
        select
            found.query,
            found.doc,
            row_number() over (
                partition by found.query
                order by internal.order_key(found.overlap, corpus.tiebreak) desc
            ) as place
        from near_overlaps as found
        inner join internal.corpus as corpus on found.doc = corpus.doc
    ),

    -- Materialized, or a budget that is a subquery would be applied only after the scoring.
    near_candidates as materialized (
        select query, doc from near_prospects
        where place <= case when exact then k else cast(floor(budget / 30) as integer) end
    ),

    near_cosines as (
        select
            candidates.query,
            postings.doc,
            postings.tiebreak,
            round(sum(queries.unit * postings.unit), 12) as similarity
        from internal.postings as postings
        inner join near_candidates as candidates on postings.doc = candidates.doc
        -- One key made of both sides keeps this join last, so that only small relations get hashed.
        inner join near_queries as queries
            on
                internal.pair(candidates.query, postings.feature)
                = internal.pair(queries.query, queries.feature)
        group by candidates.query, postings.doc, postings.tiebreak
    ),

    near_places as (
        select
            query,
            doc,
            similarity,
            row_number()
                over (partition by query order by internal.order_key(similarity, tiebreak) desc)
                as place
        from near_cosines
        where similarity > 0
    )

    select
        near_places.query, near_places.place, near_places.doc, corpus.class, near_places.similarity
    from near_places
    inner join internal.corpus as corpus on near_places.doc = corpus.doc
    where near_places.place <= k;
