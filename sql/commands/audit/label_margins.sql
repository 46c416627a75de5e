-- The rows of classify/answers.sql, each with how far its class is ahead of the document's label.
-- Reads memory.new_terms (load/staging.sql); memory.questions (classify/questions.sql).
with batch_counts as (
    select * from memory.new_terms
    where doc between $first and $last
)

select
    answers.trial,
    answers.doc,
    min_by(answers.class, answers.place) as class,
    max(answers.confidence)
    - coalesce(max(answers.confidence) filter (answers.class = labels.class), 0) as label_margin
from
    internal.answers('batch_counts', $rules, $weighting, $doc_terms, $exact, $neighbor_count)
        as answers
inner join memory.questions as labels on answers.doc = labels.doc
group by answers.trial, answers.doc;
