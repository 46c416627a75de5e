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

-- One row per term and class.
create or replace view class_scores as
with class_cells as (
    select term, class, n11, n10, n01, n00, direction
    from internal.all_cells('internal.whole_counts', 'internal.whole_sizes')
)

select *, p_value(chi2) as p_value
from internal.with_scores('class_cells');

comment on view class_scores is 'One row per term and class, with every per-class score.';
comment on column class_scores.term is 'The term.';
comment on column class_scores.class is 'The class.';
comment on column class_scores.n11 is 'As in contingency.';
comment on column class_scores.n10 is 'As in contingency.';
comment on column class_scores.n01 is 'As in contingency.';
comment on column class_scores.n00 is 'As in contingency.';
comment on column class_scores.direction is '+1 if the term marks the class, -1 if it shuns it.';
comment on column class_scores.chi2 is 'Chi-square, with no continuity correction.';
comment on column class_scores.mi is 'Expected mutual information, in bits.';
comment on column class_scores.df is 'The share of the class''s documents that hold the term.';
comment on column class_scores.g2 is 'The log-likelihood ratio statistic.';
comment on column class_scores.pmi is 'Pointwise mutual information, in bits; NULL if n11 = 0.';
comment on column class_scores.log_odds is 'The z-score of the log odds ratio, with a prior.';
comment on column class_scores.bns is 'Bi-normal separation.';
comment on column class_scores.p_value is 'The p-value of chi2.';
