-- The k terms that best mark one class against another, as if the corpus held those two alone.
create or replace macro versus(
    one_class, other_class, by_metric, k, direction := 'for', min_docs := 1
) as table
    with versus_counts as (
        select * from internal.subset_counts(null, [one_class, other_class])
    ),

    versus_sizes as (
        select * from internal.subset_sizes(null, [one_class, other_class])
    )

    select metric, class, rank, term, score
    from internal.top_of('versus_counts', 'versus_sizes', by_metric, k, direction, min_docs, true)
    where class = one_class
    order by metric, rank;

comment on macro table versus is -- noqa: PRS
'The k terms that best mark one class against another.';
