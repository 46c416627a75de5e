-- One row per metric, class and candidate term; class is NULL where a metric scores whole terms.
-- `strength` is what a ranking sorts by. A NULL metric means every metric.
create or replace macro internal.scored(counts_name, sizes_name, by_metric, leaning, min_docs) as table
with wanted as not materialized (
    select metric, scope, formula
    from metrics
    where metric = coalesce(by_metric, metric)
),

leaning_cells as (
    select * from internal.seen_cells(counts_name, sizes_name)
    where leaning = 'for' and direction = 1
    union all
    select * from internal.all_cells(counts_name, sizes_name)
    where leaning = 'both' or (leaning = 'against' and direction = -1)
),

per_class as (
    select
        cells.part,
        wanted.metric,
        cells.class,
        cells.term,
        cells.n11 + cells.n10 as docs,
        internal.class_score(wanted.formula, cells.n11, cells.n10, cells.n01, cells.n00) as score
    from leaning_cells as cells
    cross join wanted
    where wanted.scope = 'class'
),

per_term as (
    select part, 'ig' as metric, term, docs, ig as score
    from internal.gains(counts_name, sizes_name)
    union all
    select part, 'gain_ratio' as metric, term, docs, gain_ratio as score
    from internal.gains(counts_name, sizes_name)
    union all
    select distinct part, 'docs' as metric, term, term_docs as docs, term_docs as score
    from query_table(counts_name)
    union all
    select part, metric, term, docs, score
    from internal.summaries(counts_name, sizes_name, by_metric)
)

select
    part,
    metric,
    class,
    term,
    case when metric = 'p_value' then p_value(score) else score end as score,
    -- Avoidance is strongest where a rate is lowest, or where a signed score is furthest below 0.
    case when metric = 'df' and leaning = 'against' then -score else abs(score) end as strength
from per_class
where docs >= min_docs and score is not null
union all
select part, metric, null as class, term, score, score as strength
from per_term
where docs >= min_docs and metric = coalesce(by_metric, metric);
