-- One row: how many rows of the stored table $stored differ from those of its fresh twin $fresh.
-- Sums of floating-point numbers vary in their last digits, so every number is compared roughly.
with stored as (
    select coalesce(round(try_cast(columns(*) as double), 5)::varchar, columns(*)::varchar)
    from query_table($stored)
),

fresh as (
    select coalesce(round(try_cast(columns(*) as double), 5)::varchar, columns(*)::varchar)
    from query_table($fresh)
)

select greatest(
    (select count(*) from (select * from stored except all select * from fresh)),
    (select count(*) from (select * from fresh except all select * from stored))
) as faults;
