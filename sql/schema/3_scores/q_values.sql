-- One row per term and class: the Benjamini-Hochberg q-value among all terms, within the class.
-- It has a view of its own because its window would slow every look-up in class_scores.
create or replace view q_values as
with statistics as (
    select term, class, direction, chi2(n11, n10, n01, n00) as chi2
    from internal.all_cells('internal.whole_counts', 'internal.whole_sizes')
),

tests as (
    select *, class as family, chi2 as strength, p_value(chi2) as p_value from statistics
)

select term, class, direction, p_value, q_value from internal.with_q_values('tests');

comment on view q_values is 'One row per term and class: its false discovery rate.';
comment on column q_values.term is 'The term.';
comment on column q_values.class is 'The class.';
comment on column q_values.direction is 'As in class_scores.';
comment on column q_values.p_value is 'As in class_scores.';
comment on column q_values.q_value is 'The Benjamini-Hochberg q-value within the class.';
