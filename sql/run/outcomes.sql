-- One row per rule and document asked about, answered or not. A doubtful answer loses its class.
select
    rules.trial as run,
    asked.doc,
    asked.name,
    case
        when
            answers.confidence >= $min_confidence and answers.similarity >= $min_similarity
            then answers.class
    end as class,
    asked.class as true_class,
    answers.confidence,
    answers.similarity
from query_table($asked) as asked
cross join query_table($rules) as rules
left join
    query_table($answers) as answers
    on rules.trial = answers.trial and asked.doc = answers.doc;
