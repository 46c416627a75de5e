-- One row per metric, class and listed term.
-- Reads ranks (export/ranks.sql); shown_classes (shown_classes.sql).
select
    ranks.metric,
    shown_classes.number as class,
    ranks.term,
    cast(printf('%.4g', ranks.score) as double) as score
from ranks
inner join shown_classes on ranks.class = shown_classes.class
order by ranks.metric, shown_classes.number, ranks.rank;
