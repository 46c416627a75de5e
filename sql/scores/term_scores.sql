-- One row per term, and one with a NULL term per document count (see average_cells.sql).
create or replace view internal.score_sums as
with weighted_cells as (
    select * from internal.average_cells('internal.whole_counts', 'internal.whole_sizes')
)

select
    term,
    term_docs,
    sum(class_weight) as docs,
    internal.weighted_docs(pmi, class_weight) as seen_docs,
    internal.best_mark(chi2, direction) as chi2_max,
    internal.weighted_total(chi2, class_weight) as chi2_total,
    internal.best_mark(mi, direction) as mi_max,
    internal.weighted_total(mi, class_weight) as mi_total,
    internal.best_mark(df, direction) as df_max,
    internal.weighted_total(df, class_weight) as df_total,
    internal.best_mark(g2, direction) as g2_max,
    internal.weighted_total(g2, class_weight) as g2_total,
    internal.best_mark(pmi, direction) as pmi_max,
    internal.weighted_total(pmi, class_weight) as pmi_total,
    internal.best_mark(log_odds, direction) as log_odds_max,
    internal.weighted_total(log_odds, class_weight) as log_odds_total,
    internal.best_mark(bns, direction) as bns_max,
    internal.weighted_total(bns, class_weight) as bns_total
from internal.with_scores('weighted_cells')
group by term, term_docs;

-- One row per term.
create or replace view term_scores as
select
    gains.term,
    gains.docs,
    gains.ig,
    gains.gain_ratio,
    own.chi2_max,
    internal.class_average(own.chi2_total, own.docs, blank.chi2_total, blank.docs) as chi2_avg,
    own.mi_max,
    internal.class_average(own.mi_total, own.docs, blank.mi_total, blank.docs) as mi_avg,
    own.df_max,
    internal.class_average(own.df_total, own.docs, blank.df_total, blank.docs) as df_avg,
    own.g2_max,
    internal.class_average(own.g2_total, own.docs, blank.g2_total, blank.docs) as g2_avg,
    own.pmi_max,
    internal.class_average(own.pmi_total, own.seen_docs, null, null) as pmi_avg,
    own.log_odds_max,
    internal.class_average(own.log_odds_total, own.docs, blank.log_odds_total, blank.docs)
        as log_odds_avg,
    own.bns_max,
    internal.class_average(own.bns_total, own.docs, blank.bns_total, blank.docs) as bns_avg
from internal.gains('internal.whole_counts', 'internal.whole_sizes') as gains
left join internal.score_sums as own on gains.term = own.term and gains.docs = own.term_docs
left join (
    select * from internal.score_sums
    where term is null
) as blank on gains.docs = blank.term_docs;

comment on view term_scores is 'One row per term, with every whole-term score.';
comment on column term_scores.term is 'The term.';
comment on column term_scores.docs is 'The documents that hold it.';
comment on column term_scores.ig is 'Information gain over all classes, in bits.';
comment on column term_scores.gain_ratio is 'ig over the entropy of the term''s presence.';
comment on column term_scores.chi2_max is 'The highest chi2 in a class marked, else 0.';
comment on column term_scores.chi2_avg is 'The average chi2, weighted by class size.';
comment on column term_scores.mi_max is 'The highest mi in a class marked, else 0.';
comment on column term_scores.mi_avg is 'The average mi, weighted by class size.';
comment on column term_scores.df_max is 'The highest df in a class marked, else 0.';
comment on column term_scores.df_avg is 'The average df, weighted by class size.';
comment on column term_scores.g2_max is 'The highest g2 in a class marked, else 0.';
comment on column term_scores.g2_avg is 'The average g2, weighted by class size.';
comment on column term_scores.pmi_max is 'The highest pmi in a class marked, else 0.';
comment on column term_scores.pmi_avg is 'The average pmi, weighted by class size.';
comment on column term_scores.log_odds_max is 'The highest log_odds in a class marked, else 0.';
comment on column term_scores.log_odds_avg is 'The average log_odds, weighted by class size.';
comment on column term_scores.bns_max is 'The highest bns in a class marked, else 0.';
comment on column term_scores.bns_avg is 'The average bns, weighted by class size.';
