-- One row per class on the page and listed phrase. One that fewer than five documents have could
-- be traced to them, so it stays out.
-- Reads shown_classes (shown_classes.sql).
with counts as materialized (
    select * from internal.phrase_counts(cast(null as varchar), cast(null as varchar[]))
),

sizes as (
    select * from internal.subset_sizes(cast(null as varchar), cast(null as varchar[]))
)

select
    shown_classes.number as class,
    best.term,
    cast(printf('%.4g', best.score) as double) as score,
    counts.docs as n11,
    counts.term_docs as docs
from internal.best_phrases('counts', 'sizes', 'chi2', $top, 'for', greatest($min_docs, 5)) as best
inner join shown_classes on best.class = shown_classes.class
inner join counts on best.term = counts.term and best.class = counts.class
order by shown_classes.number, best.rank;
