-- One row per term and class that the page can show, about $cells at most: the listed terms, each
-- class's $points most telling terms for its scatter, and then, for the search, those terms and
-- the commonest ones in the other classes that use them most.
-- Reads ranks (export/ranks.sql); shown_classes (shown_classes.sql).
with listed as (
    select class, term, min(rank) as rank
    from ranks
    group by class, term
),

seen as materialized (
    select
        cells.* exclude (part),
        shown_classes.number,
        listed.rank as listed_at,
        chi2(cells.n11, cells.n10, cells.n01, cells.n00) as chi2,
        df(cells.n11, cells.n01) as rate,
        df(cells.n10, cells.n00) as rate_elsewhere
    from internal.seen_cells('internal.whole_counts', 'internal.whole_sizes') as cells
    inner join shown_classes on cells.class = shown_classes.class
    left join listed on cells.class = listed.class and cells.term = listed.term
    where cells.n11 + cells.n10 >= $min_docs
),

telling_lists as (
    select class, min_by(term, (-internal.significant(chi2), term), $points) as terms
    from seen
    group by class
),

telling as (
    select class, unnest(terms) as term, generate_subscripts(terms, 1) as rank
    from telling_lists
),

vocabulary as (
    select term from listed
    union
    select term from telling
    union
    (
        select term from terms
        order by docs desc, term asc
        limit $common_terms
    )
),

candidates as (
    select
        seen.*,
        -- The rarest terms lead some lists, but say least, so they come later.
        coalesce(telling.rank, 3 * seen.listed_at) as prominence,
        row_number() over (partition by seen.term order by seen.rate desc, seen.class asc) as place
    from seen
    semi join vocabulary on seen.term = vocabulary.term
    left join telling on seen.class = telling.class and seen.term = telling.term
)

select * from candidates
order by listed_at is null asc, prominence is null asc, place asc, n11 desc, term asc, class asc
limit greatest($cells, (select count(*) from listed));
