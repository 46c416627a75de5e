-- One row per class of a $training document that is being fitted, or with the label -1 for none.
with fitted_labels as (
    select own.doc, slots.number
    from doc_classes as own
    inner join internal.linear_classes as slots on own.class = slots.class
)

select training.place, coalesce(fitted_labels.number, -1) as label
from query_table($training) as training
left join fitted_labels on training.doc = fitted_labels.doc;
