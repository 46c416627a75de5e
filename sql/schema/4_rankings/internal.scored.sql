-- A "scored" relation has one row per part, metric, class and candidate term, with the term's
-- `docs`, its `score`, and the `strength` that a ranking sorts by. A NULL metric means all of them.

-- The per-class metrics. Each one's formula is the file of its name in 3_scores/formulas.
create or replace macro internal.class_scored(
    counts_name, sizes_name, by_metric, by_direction
) as table
    with class_statistics as (
        select
            cells.part,
            metrics.metric,
            cells.class,
            cells.term,
            cells.n11 + cells.n10 as docs,
            internal.class_score(
                coalesce(by_metric, metrics.metric), cells.n11, cells.n10, cells.n01, cells.n00
            ) as statistic
        from internal.directed_cells(counts_name, sizes_name, by_direction) as cells
        cross join metrics
        where metrics.scope = 'class' and metrics.metric = coalesce(by_metric, metrics.metric)
    )

    select
        part,
        metric,
        class,
        term,
        docs,
        case
            when coalesce(by_metric, metric) = 'p_value' then p_value(statistic) else statistic
        end as score,
        -- Avoidance is strongest where a rate is lowest, or a signed score furthest below 0.
        case
            when by_direction = 'against' and metric = 'df' then -statistic else abs(statistic)
        end as strength
    from class_statistics
    -- Of all the scores, only those of an absent term can be undefined.
    where by_direction = 'for' or statistic is not null;

-- The whole-term metrics, with a NULL class.
create or replace macro internal.term_scored(counts_name, sizes_name, by_metric) as table
    with term_statistics as (
        select part, 'ig' as metric, term, docs, ig as score
        from internal.gains(counts_name, sizes_name)
        union all
        select part, 'gain_ratio' as metric, term, docs, gain_ratio as score
        from internal.gains(counts_name, sizes_name)
        union all
        select distinct part, 'docs' as metric, term, term_docs as docs, term_docs as score
        from query_table(counts_name)
    )

    select part, metric, cast(null as varchar) as class, term, docs, score, score as strength
    from term_statistics
    where metric = coalesce(by_metric, metric);

-- The `_max` and `_avg` metrics (see 3_scores/internal.over_classes.sql), with a NULL class.
create or replace macro internal.summary_scored(counts_name, sizes_name, by_metric) as table
    with summary_cells as not materialized (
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

    summary_blanks as (
        select
            part,
            metric,
            scope,
            term_docs,
            sum(class_weight) as weight,
            internal.class_avg(score, class_weight) as average
        from summary_cells
        where term is null
        group by part, metric, scope, term_docs
    ),

    summary_rows as (
        select part, metric, scope, term, term_docs, direction, class_weight, score
        from summary_cells
        where term is not null
        union all
        select own.part, metric, scope, term, own.term_docs, 0 as direction, weight, average
        from (select distinct part, term, term_docs from query_table(counts_name)) as own
        inner join summary_blanks as blank
            on own.part = blank.part and own.term_docs = blank.term_docs
    ),

    summary_scores as (
        select
            part,
            metric,
            term,
            term_docs as docs,
            case scope
                when 'max' then internal.class_max(score, direction)
                else internal.class_avg(score, class_weight)
            end as summary
        from summary_rows
        group by part, metric, scope, term, term_docs
    )

    select
        part,
        metric,
        cast(null as varchar) as class,
        term,
        docs,
        summary as score,
        summary as strength
    from summary_scores
    -- This is settled before anything runs, which spares other metrics all of the above.
    where coalesce(right(by_metric, 4), '_max') in ('_max', '_avg');

-- Any metric.
create or replace macro internal.scored(
    counts_name, sizes_name, by_metric, by_direction, min_docs
) as table
    with any_scored as (
        select * from internal.class_scored(counts_name, sizes_name, by_metric, by_direction)
        union all
        select * from internal.term_scored(counts_name, sizes_name, by_metric)
        union all
        select * from internal.summary_scored(counts_name, sizes_name, by_metric)
    )

    select * from any_scored
    where docs >= min_docs;
