-- One row per rule and document asked about, answered or not. A doubtful answer loses its class.
-- Reads memory.questions (questions.sql); memory.trials, memory.answers (start.sql).
select
    rules.trial as run,
    questions.doc,
    questions.name,
    case
        when internal.stands(confidence, similarity, $min_confidence, $min_similarity)
            then answers.class
    end as class,
    questions.class as true_class,
    cast(null as varchar[]) as classes,
    cast(null as varchar[]) as true_classes,
    answers.confidence,
    answers.similarity,
    answers.ranked,
    struct_extract(list_extract(answers.ranked, 2), 'class') as class_2,
    struct_extract(list_extract(answers.ranked, 3), 'class') as class_3
from memory.questions as questions
cross join memory.trials as rules
left join memory.answers as answers
    on rules.trial = answers.trial and questions.doc = answers.doc;
