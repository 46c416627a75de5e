-- What a saved run keeps to judge a wrong answer by: more of the text, and the terms that did most
-- for the two likeliest classes.
-- Reads memory.outcomes (classify/outcomes.sql); memory.answers (classify/start.sql).
insert into memory.mistakes
select
    outcomes.doc,
    left(texts.text, 500) as passage,
    list_transform(
        list_filter(answers.terms, lambda part: part.class = answers.class and part.contribution > 0),
        lambda part: part.term
    )[:6] as reasons,
    list_transform(
        list_filter(
            answers.terms, lambda part: part.class = outcomes.class_2 and part.contribution > 0
        ),
        lambda part: part.term
    )[:6] as reasons_2
from memory.outcomes as outcomes
inner join query_table($documents) as texts on outcomes.doc = texts.doc
left join memory.answers as answers on outcomes.doc = answers.doc
where outcomes.class is distinct from outcomes.true_class;
