-- One row per rule and document, numbered $first to $last, that gets a class. Its $terms and
-- $tokens are tables like those of load/staging.sql.
with batch_counts as not materialized (
    select * from query_table($terms)
    where doc between $first and $last
),

batch_tokens as (
    -- They are for the pieces alone.
    select * from query_table($tokens)
    where doc between $first and $last and coalesce($pieces, false)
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

select trial, doc, class, confidence, similarity, chosen, ranked
from internal.winners('batch_answers', $places);
