-- The vectors of the training documents numbered $first to $last.
with training_counts as (
    select doc, term, count
    from internal.term_counts
    where doc between $first and $last
)

select * from internal.weigh('training_counts', $weighting, $doc_terms, true);
