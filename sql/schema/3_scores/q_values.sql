-- One row per term and class: the Benjamini-Hochberg q-value among all terms, within the class.
-- It has a view of its own because its window would slow every look-up in class_scores.
create or replace view q_values as
with statistics as (
    select term, class, direction, chi2(n11, n10, n01, n00) as chi2
    from internal.all_cells('internal.whole_counts', 'internal.whole_sizes')
),

tests as (
    select
        *,
        p_value(chi2) as p_value,
        cume_dist() over (partition by class order by chi2 desc) as share_as_strong
    from statistics
)

select
    term,
    class,
    direction,
    p_value,
    min(p_value / share_as_strong) over (partition by class order by chi2) as q_value
from tests;

comment on view q_values is 'One row per term and class: its false discovery rate.';
comment on column q_values.term is 'The term.';
comment on column q_values.class is 'The class.';
comment on column q_values.direction is 'As in class_scores.';
comment on column q_values.p_value is 'As in class_scores.';
comment on column q_values.q_value is 'The Benjamini-Hochberg q-value within the class.';
