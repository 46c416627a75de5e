-- One row per rule and document, numbered $first to $last, that gets a class. $terms is a table of
-- (doc, term, count).
-- Reads batch_leads (leads.sql); batch_rules (rules.sql).
with batch_counts as not materialized (
    select * from query_table($terms)
    where doc between $first and $last
),

batch_answers as (
    select * from internal.answers(
        'batch_counts', 'batch_leads', 'batch_rules', $learners,
        $weighting, $doc_terms, $exact,
        $neighbor_count, internal.posting_budget($neighbor_count, $corpus_size), $places
    )
)

select trial, doc, class, confidence, similarity, chosen, ranked
from internal.winners('batch_answers', $places);
