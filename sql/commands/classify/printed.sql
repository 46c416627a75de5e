-- What classify prints: one row per document, in source order.
-- Reads memory.outcomes (outcomes.sql).
select outcomes.name, outcomes.class, outcomes.confidence, outcomes.similarity
from memory.outcomes as outcomes
order by outcomes.doc;
