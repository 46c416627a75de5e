-- Keep the outcomes as the run $run.
insert into predictions by name
select
    $run as run,
    row_number() over (order by outcomes.doc) as position,
    outcomes.name,
    outcomes.class,
    outcomes.true_class,
    outcomes.confidence,
    outcomes.similarity,
    asked.excerpt
from memory.outcomes as outcomes
inner join memory.asked as asked on outcomes.doc = asked.doc;
