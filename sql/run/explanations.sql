-- The neighbours and terms behind each row of predictions.sql.
select coalesce(reasons.neighbors, []) as neighbors, coalesce(reasons.terms, []) as terms
from memory.asked as asked
left join memory.reasons as reasons on asked.doc = reasons.doc
order by asked.doc;
