-- No rows: the columns of term_scores, in order, from the list of metrics.
create or replace table internal.term_score_columns as
select * from (
    pivot (
        select metric, 0e0 as score from metrics -- noqa: PRS
    ) on metric in (
        select metric from metrics
        where scope in ('max', 'avg')
        order by min(rowid) over (partition by formula), scope desc
    ) using any_value(score)
)
where false;

-- One row per term. A score's columns are described by its row in `metrics`.
create or replace view term_scores as
with cells as not materialized (
    select * from internal.average_cells('internal.whole_counts', 'internal.whole_sizes')
),

scored as not materialized (
    select
        term,
        term_docs,
        direction,
        class_weight,
        columns(
            * exclude (part, term, class, n11, n10, n01, n00, direction, term_docs, class_weight)
        ) as "score_\0"
    from internal.with_scores('cells')
),

blanks as (
    select
        term_docs,
        sum(class_weight) as class_weight,
        internal.class_avg(columns('^score_.*'), class_weight) as "\0"
    from scored
    where term is null
    group by term_docs
),

weighted as (
    select * from scored
    where term is not null
    union all by name
    select terms.term, blanks.*
    from terms
    inner join blanks on terms.docs = blanks.term_docs
),

summaries as (
    select cast(null as varchar) as term, * from internal.term_score_columns
    union all by name
    select
        term,
        internal.class_max(columns('^score_(.*)'), direction) as "\1_max",
        internal.class_avg(columns('^score_(.*)'), class_weight) as "\1_avg"
    from weighted
    group by term
)

select gains.term, gains.docs, gains.ig, gains.gain_ratio, summaries.* exclude (term)
from internal.gains('internal.whole_counts', 'internal.whole_sizes') as gains
left join summaries on gains.term = summaries.term;

comment on view term_scores is 'One row per term, with every whole-term score.';
comment on column term_scores.term is 'The term.';
