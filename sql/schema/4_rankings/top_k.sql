-- The k best terms by a metric: for each class, or overall where the metric scores whole terms.
create or replace macro internal.top_of(
    counts_name, sizes_name, by_metric, k, by_direction, min_docs, by_class
) as table
    with top_scored as (
        select * from internal.scored(
            counts_name,
            sizes_name,
            by_metric,
            case
                when by_direction in ('for', 'against', 'both') then by_direction
                else error('direction is one of for, against and both')
            end,
            min_docs
        )
    ),

    top_candidates as (
        select *
        from internal.within_classes('top_scored', counts_name, sizes_name, by_direction, by_class)
    )

    select part, metric, class, rank, term, score
    from internal.ranked('top_candidates', k)
    union all by name
    select error('unknown metric ' || by_metric || '; see the table metrics') as term
    from metrics
    having by_metric is not null and not bool_or(metric = by_metric);

create or replace macro top_k(by_metric, k, direction := 'for', min_docs := 1) as table
    select metric, class, rank, term, score
    from
        internal.top_of(
            'internal.whole_counts', 'internal.whole_sizes',
            by_metric, k, direction, min_docs, false
        )
    order by metric, class, rank;

comment on macro table top_k is -- noqa: PRS
'The k best terms by a metric, for each class or overall.';
