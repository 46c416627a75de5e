-- One row per rule and staged document, numbered $first to $last, that gets a class.
-- Reads memory.new_terms (load/staging.sql).
with batch_counts as (
    select * from memory.new_terms
    where doc between $first and $last
)

select trial, doc, class, confidence, similarity
from internal.answers('batch_counts', $rules, $weighting, $doc_terms, $exact, $neighbor_count)
where place = 1;
