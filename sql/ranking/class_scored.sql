-- A "scored" relation has one row per part, metric, class and candidate term, with the term's
-- `docs`, its `score`, and the `strength` that a ranking sorts by. A NULL metric means all of them.

-- The per-class metrics.
create or replace macro internal.class_scored(counts_name, sizes_name, by_metric, leaning) as table
    with leaning_cells as (
        select * from internal.seen_cells(counts_name, sizes_name)
        where leaning = 'for' and direction = 1
        union all
        select * from internal.all_cells(counts_name, sizes_name)
        where leaning = 'both' or (leaning = 'against' and direction = -1)
    ),

    class_statistics as (
        select
            cells.part,
            metrics.metric,
            cells.class,
            cells.term,
            cells.n11 + cells.n10 as docs,
            internal.class_score(
                coalesce(by_metric, metrics.metric), cells.n11, cells.n10, cells.n01, cells.n00
            ) as statistic
        from leaning_cells as cells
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
        case when leaning = 'against' and metric = 'df' then -statistic else abs(statistic) end
            as strength
    from class_statistics
    -- Of all the scores, only those of an absent term can be undefined.
    where leaning = 'for' or statistic is not null;
