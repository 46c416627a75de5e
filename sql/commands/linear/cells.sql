-- One row per feature of a $training document numbered $first to $last: a cell of the matrix, whose
-- rows have length 1.
-- Reads linear_counts (counts.sql).
with inputs as (
    select training.place, own.feature, own.input
    from internal.numbered_inputs('linear_counts') as own
    inner join query_table($training) as training on own.doc = training.doc
    where own.doc between $first and $last
),

lengths as (
    select place, sqrt(internal.fixed_sum(input * input, 1e10)) as length
    from inputs
    group by place
)

select inputs.place, inputs.feature, cast(inputs.input / lengths.length as float) as unit
from inputs
inner join lengths on inputs.place = lengths.place;
