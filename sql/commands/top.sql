-- The top terms with their four counts. A whole-term metric shows them for the class that the term
-- marks most.
with scores as (
    select * from internal.scored($counts, $sizes, $metric, $direction, $min_docs)
    where term not in (select unnest($hidden))
),

shown as (
    select * from internal.within_classes('scores', $counts, $sizes, $class is not null)
    where $class is null or class = $class
),

best as materialized (
    select * from internal.ranked('shown', $top)
),

best_counts as (
    select * from query_table($counts)
    where term in (select term from best)
)

select
    best.part,
    cells.class,
    best.rank,
    best.term,
    best.score,
    cells.n11,
    cells.n10,
    cells.n01,
    cells.n00
from best
inner join internal.all_cells('best_counts', $sizes) as cells
    on best.part = cells.part and best.term = cells.term and cells.class = coalesce(best.class, cells.class)
qualify row_number() over (
    partition by best.part, best.class, best.term
    order by cells.direction * internal.significant(chi2(cells.n11, cells.n10, cells.n01, cells.n00)) desc, cells.class asc
) = 1
order by best.part, best.class, best.rank;
