-- The rows of classify/answers.sql, each with how far its class is ahead of the document's label.
-- Reads memory.new_terms, memory.new_tokens (load/staging.sql); memory.questions
-- (classify/questions.sql).
with batch_counts as not materialized (
    select * from memory.new_terms
    where doc between $first and $last
),

batch_tokens as (
    select * from memory.new_tokens
    where doc between $first and $last
),

batch_leads as (
    select * from internal.leads('batch_tokens')
),

batch_answers as (
    select * from internal.answers(
        'batch_counts', 'batch_leads', $rules, $learners,
        $weighting, $doc_terms, $exact,
        $neighbor_count, internal.posting_budget($neighbor_count, $corpus_size), $places
    )
)

select
    answers.trial,
    answers.doc,
    min_by(answers.class, answers.place) as class,
    max(answers.confidence)
    - coalesce(max(answers.confidence) filter (answers.class = labels.class), 0) as label_margin
from batch_answers as answers
inner join memory.questions as labels on answers.doc = labels.doc
group by answers.trial, answers.doc;
