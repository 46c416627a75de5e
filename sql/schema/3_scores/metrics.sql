-- The list of scores. A new per-class one needs its file in formulas/, and a line in each of the
-- three statements here. Its rankings, its `_max` and `_avg` and its columns in the views follow.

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

-- The per-class score of a given name. A p-value stands in a ranking as its chi-square.
create or replace macro internal.class_score(formula, n11, n10, n01, n00) as
case
    when formula in ('chi2', 'p_value') then chi2(n11, n10, n01, n00)
    when formula = 'mi' then mi(n11, n10, n01, n00)
    when formula = 'df' then df(n11, n01)
    when formula = 'g2' then g2(n11, n10, n01, n00)
    when formula = 'pmi' then pmi(n11, n10, n01, n00)
    when formula = 'log_odds' then log_odds(n11, n10, n01, n00)
    when formula = 'bns' then bns(n11, n10, n01, n00)
end;

-- Every per-class score of a relation of 2x2 tables, as further columns.
create or replace macro internal.with_scores(cells_name) as table
    select
        *,
        chi2(n11, n10, n01, n00) as chi2,
        mi(n11, n10, n01, n00) as mi,
        df(n11, n01) as df,
        g2(n11, n10, n01, n00) as g2,
        pmi(n11, n10, n01, n00) as pmi,
        log_odds(n11, n10, n01, n00) as log_odds,
        bns(n11, n10, n01, n00) as bns
    from query_table(cells_name);

comment on table metrics is 'One row per name that can stand as a metric.';
comment on column metrics.metric is 'The name.';
comment on column metrics.scope is 'class: a score per class. term, max, avg: one per term.';
comment on column metrics.formula is 'The score that it is made from.';
comment on column metrics.description is 'What it measures.';
