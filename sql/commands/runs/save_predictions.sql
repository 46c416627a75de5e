-- Keep the outcomes as the run $run.
-- Reads memory.outcomes (classify/outcomes.sql); memory.questions (classify/questions.sql);
-- memory.mistakes (classify/start.sql).
insert into predictions by name
select
    $run as run,
    row_number() over (order by outcomes.doc) as position,
    outcomes.name,
    outcomes.class,
    outcomes.true_class,
    outcomes.classes,
    outcomes.true_classes,
    outcomes.confidence,
    outcomes.similarity,
    questions.excerpt,
    outcomes.class_2,
    outcomes.ranked[2].confidence as confidence_2,
    outcomes.class_3,
    outcomes.ranked[3].confidence as confidence_3,
    mistakes.passage,
    mistakes.reasons,
    mistakes.reasons_2
from memory.outcomes as outcomes
inner join memory.questions as questions on outcomes.doc = questions.doc
left join memory.mistakes as mistakes on outcomes.doc = mistakes.doc;
