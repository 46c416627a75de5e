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

    -- A join and not a window: half of all terms have the same document count.
    summary_blanks as (
        select part, metric, term_docs, total, weight
        from summary_sums
        where term is null
    )

    select
        own.part,
        own.metric,
        cast(null as varchar) as class,
        own.term,
        own.term_docs as docs,
        case
            when own.scope = 'max' then own.best
            else internal.class_average(own.total, own.weight, blank.total, blank.weight)
        end as score,
        score as strength
    from summary_sums as own
    left join summary_blanks as blank
        on own.part = blank.part and own.metric = blank.metric and own.term_docs = blank.term_docs
    -- The second test is settled before anything runs, which spares other metrics all of the above.
    where own.term is not null and coalesce(right(by_metric, 4), '_max') in ('_max', '_avg');
