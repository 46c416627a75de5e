-- The $top surest changes among terms, and among classes.
-- Reads periods (periods.sql).
select * exclude (rank)
from internal.trend_of('periods', cast($at as date), cast($class as varchar), $min_docs)
where rank <= $top
order by term is null, rank;
