-- One row per $training document: a row of the matrix, with its class and what an error costs.
select training.place, slots.number as label, slots.cost
from query_table($training) as training
inner join internal.linear_classes as slots on training.class = slots.class
order by training.place;
