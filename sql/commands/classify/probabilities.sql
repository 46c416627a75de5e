-- One row per class and document that has an answer, in source order and the likeliest first.
-- Reads memory.outcomes (outcomes.sql).
with listed as (
    select doc, unnest(ranked, recursive := true) as entry
    from memory.outcomes
)

select outcomes.name, classes.class, coalesce(listed.confidence, 0e0) as probability
from memory.outcomes as outcomes
cross join classes
left join listed on outcomes.doc = listed.doc and classes.class = listed.class
where outcomes.confidence is not null
order by outcomes.doc asc, listed.place asc nulls last, classes.class asc;
