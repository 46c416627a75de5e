-- One row per name that can stand as a metric.
create or replace table metrics as
with per_class (formula, description) as (
    values
    ('chi2', 'chi-square'),
    ('mi', 'expected mutual information, in bits'),
    ('df', 'share of the class''s documents that hold the term'),
    ('g2', 'log-likelihood ratio statistic'),
    ('pmi', 'pointwise mutual information, in bits'),
    ('log_odds', 'z-score of the log odds ratio'),
    ('bns', 'bi-normal separation')
),

others (metric, scope, description) as (
    values
    ('p_value', 'class', 'p-value of chi2, ranked by chi2'),
    ('ig', 'term', 'information gain, in bits'),
    ('gain_ratio', 'term', 'ig over the entropy of the term''s presence'),
    ('docs', 'term', 'documents that hold the term')
)

select formula as metric, 'class' as scope, formula, description
from per_class
union all
select metric, scope, metric as formula, description
from others
union all
select formula || '_max' as metric, 'max' as scope, formula, 'highest ' || formula as description
from per_class
union all
select formula || '_avg' as metric, 'avg' as scope, formula, 'average ' || formula as description
from per_class;

comment on table metrics is 'One row per name that can stand as a metric.';
comment on column metrics.metric is 'The name.';
comment on column metrics.scope is 'class: a score per class. term, max, avg: one per term.';
comment on column metrics.formula is 'The score that it is made from.';
comment on column metrics.description is 'What it measures.';
