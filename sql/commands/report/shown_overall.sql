-- The $overall terms that tell most about the class, over all classes.
select term, cast(printf('%.4g', score) as double) as score
from top_k('ig', $overall, min_docs := $min_docs)
order by rank;
