-- The best terms with their four counts. A whole-term metric shows them for the class that the term
-- marks most.
-- Reads best (best.sql).
with best_counts as (
    select * from query_table($counts)
    where term in (select best.term from best)
),

-- A term that a class avoids may be absent there, and so have no count yet.
best_uses as (
    select part, term, class, docs, term_docs
    from best_counts
    union all
    select distinct best.part, best.term, best.class, 0 as docs, best_counts.term_docs
    from best
    inner join best_counts on best.part = best_counts.part and best.term = best_counts.term
),

shown_counts as (
    select part, term, class, max(docs) as docs, term_docs
    from best_uses
    group by part, term, class, term_docs
),

counted as (
    select
        best.part,
        cells.class,
        best.class as ranked_in,
        best.rank,
        best.term,
        best.score,
        cells.n11,
        cells.n10,
        cells.n01,
        cells.n00,
        cells.direction * chi2(cells.n11, cells.n10, cells.n01, cells.n00) as marking
    from best
    -- A term of negative examples alone marks no class.
    left join internal.seen_cells('shown_counts', $sizes) as cells
        on best.part = cells.part and best.term = cells.term
    where best.class is null or cells.class = best.class
),

placed as (
    select
        *,
        row_number() over (
            partition by part, ranked_in, rank
            order by internal.significant(marking) desc, class asc
        ) as place
    from counted
)

select part, class, rank, term, score, n11, n10, n01, n00
from placed
where place = 1
order by part, ranked_in, rank;
