-- The vectors of the staged documents numbered $first to $last.
with batch_counts as (
    select doc, term, count
    from query_table($counts)
    where doc between $first and $last
)

select doc, feature, unit
from internal.weigh('batch_counts', $weighting, $doc_terms, false);
