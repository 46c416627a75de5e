-- One row per feature of the matrix.
select rank as feature, term, score
from features
where rank <= coalesce($top, rank)
order by rank;
