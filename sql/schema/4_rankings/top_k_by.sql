-- top_k within each value of a `meta` column, counted as if that value's documents stood alone.
create or replace macro top_k_by(
    by_column, by_metric, k, direction := 'for', min_docs := 1
) as table
    with by_counts as (
        select * from internal.subset_counts(by_column, null)
    ),

    by_sizes as (
        select * from internal.subset_sizes(by_column, null)
    )

    select part as value, metric, class, rank, term, score
    from internal.top_of('by_counts', 'by_sizes', by_metric, k, direction, min_docs, false)
    order by part, metric, class, rank;

comment on macro table top_k_by is -- noqa: PRS
'top_k within each value of a meta column.';
