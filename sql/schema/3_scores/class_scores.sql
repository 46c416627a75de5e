-- One row per term and class. A score's column is described by its row in `metrics`.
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
