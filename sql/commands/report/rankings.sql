-- One row per metric, class and listed term. `bar` is its score as a share of the class's best.
-- Reads ranks (export/ranks.sql); shown_classes (shown_classes.sql).
select
    ranks.metric,
    shown_classes.number as class,
    ranks.term,
    cast(printf('%.4g', ranks.score) as double) as score,
    round(ranks.score / nullif(max(ranks.score) over same_list, 0), 2) as bar
from ranks
inner join shown_classes on ranks.class = shown_classes.class
window same_list as (partition by ranks.metric, ranks.class)
order by ranks.metric, shown_classes.number, ranks.rank;
