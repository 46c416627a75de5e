-- One row per class and ranked term, with every per-class score beside it.
-- Reads ranks (ranks.sql).
with cells as (
    select
        ranks.class,
        ranks.rank,
        ranks.term,
        ranks.score,
        seen.n11,
        seen.n10,
        seen.n01,
        seen.n00
    from ranks
    inner join internal.seen_cells('internal.whole_counts', 'internal.whole_sizes') as seen
        on ranks.term = seen.term and ranks.class = seen.class
)

select * from internal.with_scores('cells')
order by class, rank;
