-- What a saved run keeps to judge a wrong answer by: more of the text, and the words that did most
-- for the two likeliest classes. Pieces of words, such as red* and red+fox, say little to a reader.
-- Reads memory.outcomes (classify/outcomes.sql); memory.answers (classify/start.sql).
insert into memory.mistakes
with wrong as (
    select
        outcomes.doc,
        answers.class,
        outcomes.class_2,
        list_filter(
            answers.terms,
            lambda part: part.contribution > 0 and not regexp_matches(part.term, '\*|[^+]\+[^+]')
        ) as parts
    from memory.outcomes as outcomes
    left join memory.answers as answers on outcomes.doc = answers.doc
    where outcomes.class is distinct from outcomes.true_class
)

select
    wrong.doc,
    left(texts.text, 500) as passage,
    internal.terms_for(wrong.parts, wrong.class) as reasons,
    internal.terms_for(wrong.parts, wrong.class_2) as reasons_2
from wrong
inner join query_table($documents) as texts on wrong.doc = texts.doc;
