-- Each term says which of the classes it counts towards.
-- Reads memory.questions (questions.sql); memory.answers (start.sql).
select coalesce(reasons.neighbors, []) as neighbors, coalesce(reasons.terms, []) as terms
from memory.questions as questions
left join memory.answers as reasons on questions.doc = reasons.doc
order by questions.doc;
