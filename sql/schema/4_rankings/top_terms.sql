-- One row per metric, class and term: top_k for every metric, with no cut.
-- A score's formula is the file of its name, such as 3_scores/formulas/chi2.sql, and `ig` is
-- 3_scores/internal.gains.sql. internal.scored applies them to the 2x2 tables of the whole corpus.
create or replace view top_terms as
with every_score as (
    select * from internal.scored('internal.whole_counts', 'internal.whole_sizes', null, 'for', 1)
)

select metric, class, rank, term, score
from internal.ranked('every_score', null);

comment on view top_terms is 'One row per metric, class and term. Filter it by metric and rank.';
comment on column top_terms.metric is 'The score that ranks, as in metrics.';
comment on column top_terms.class is 'The class that the term marks; NULL for whole-term metrics.';
comment on column top_terms.rank is 'The term''s place, from 1. Equal scores go by term.';
comment on column top_terms.term is 'The term.';
comment on column top_terms.score is 'Its score.';
