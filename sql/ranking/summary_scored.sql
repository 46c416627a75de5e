-- The `_max` and `_avg` metrics, as a scored relation (see class_scored.sql) with a NULL class.
-- term_scores has the same figures side by side. Here only the wanted one is computed.
create or replace macro internal.summary_scored(counts_name, sizes_name, by_metric) as table
    with summary_scores as (
        select
            cells.part,
            metrics.metric,
            metrics.scope,
            cells.term,
            cells.term_docs,
            cells.direction,
            cells.class_weight,
            internal.class_score(metrics.formula, cells.n11, cells.n10, cells.n01, cells.n00)
                as score
        from internal.average_cells(counts_name, sizes_name) as cells
        cross join metrics
        where
            metrics.metric = coalesce(by_metric, metrics.metric)
            and (metrics.scope = 'avg' or (metrics.scope = 'max' and cells.n11 > 0))
    ),

    summary_sums as (
        select
            part,
            metric,
            scope,
            term,
            term_docs,
            internal.best_mark(score, direction) as best,
            internal.weighted_total(score, class_weight) as total,
            internal.weighted_docs(score, class_weight) as weight
        from summary_scores
        group by part, metric, scope, term, term_docs
    ),

    summary_blanks as (
        select
            *,
            max(case when term is null then total end) over same_frequency as blank_total,
            max(case when term is null then weight end) over same_frequency as blank_weight
        from summary_sums
        window same_frequency as (partition by part, metric, term_docs)
    )

    select
        part,
        metric,
        cast(null as varchar) as class,
        term,
        term_docs as docs,
        case
            when scope = 'max' then best
            else internal.class_average(total, weight, blank_total, blank_weight)
        end as score,
        score as strength
    from summary_blanks
    -- The second test is settled before anything runs, which spares other metrics all of the above.
    where term is not null and coalesce(right(by_metric, 4), '_max') in ('_max', '_avg');
