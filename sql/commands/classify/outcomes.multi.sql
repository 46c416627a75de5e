-- A document gets the `classes` that were chosen, and the first of them as its `class`.
-- Reads memory.questions (questions.sql); memory.trials, memory.answers (start.sql).
with asked as (
    select
        rules.trial as run,
        questions.doc,
        questions.name,
        questions.classes as true_classes,
        answers.confidence,
        answers.similarity,
        answers.ranked,
        case
            when internal.stands(confidence, similarity, $min_confidence, $min_similarity)
                then list_transform(
                    list_filter(answers.ranked, lambda entry: entry.place <= answers.chosen),
                    lambda entry: entry.class
                )
            else []
        end as classes
    from memory.questions as questions
    cross join memory.trials as rules
    left join memory.answers as answers
        on rules.trial = answers.trial and questions.doc = answers.doc
)

select
    *,
    list_extract(classes, 1) as class,
    cast(null as varchar) as true_class,
    struct_extract(list_extract(ranked, 2), 'class') as class_2,
    struct_extract(list_extract(ranked, 3), 'class') as class_3
from asked;
