-- The neighbours and terms behind each row of outcomes.sql.
-- Reads memory.questions (questions.sql); memory.answers (start.sql).
select
    coalesce(reasons.neighbors, []) as neighbors,
    list_transform(
        coalesce(reasons.terms, []),
        lambda part: { 'term': part.term, 'contribution': part.contribution }
    ) as terms
from memory.questions as questions
left join memory.answers as reasons on questions.doc = reasons.doc
order by questions.doc;
