-- One row per class and term of its scatter: the $points most telling, and those listed.
-- Reads ranks (export/ranks.sql); shown_classes (shown_classes.sql).
with seen as (
    select class, term, chi2(n11, n10, n01, n00) as chi2
    from internal.seen_cells('internal.whole_counts', 'internal.whole_sizes')
    where n11 + n10 >= $min_docs
),

telling as (
    select class, min_by(term, (-internal.significant(chi2), term), $points) as terms
    from seen
    group by class
),

candidates as (
    select class, unnest(terms) as term, generate_subscripts(terms, 1) as prominence
    from telling
    union all
    -- The rarest terms lead some lists, but say least, so they come later.
    select class, term, 3 * rank as prominence from ranks
)

select shown_classes.number, candidates.class, candidates.term, min(prominence) as prominence
from candidates
inner join shown_classes on candidates.class = shown_classes.class
group by shown_classes.number, candidates.class, candidates.term;
