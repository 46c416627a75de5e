-- One row: how many rows of the table $stored and of its fresh twin $fresh have no match.
-- Sums of fractions vary in their last digits, so rows meet by their other columns, and the
-- fractions then need only be close. Rounding would part two that lie on either side of a digit.
with both_tables as (
    select 1 as side, * from query_table($stored)
    union all
    select -1 as side, * from query_table($fresh)
),

cells as (
    select
        side,
        case
            when typeof(columns(* exclude (side))) not in ('DOUBLE', 'FLOAT')
                then columns(* exclude (side))
        end as "key_\0",
        case
            when typeof(columns(* exclude (side))) in ('DOUBLE', 'FLOAT')
                then cast(columns(* exclude (side)) as double)
        end as "fraction_\0"
    from both_tables
),

compared as (
    select
        columns('^key_'),
        sum(side) as surplus,
        abs(sum(side * columns('^fraction_.*'))) / (1 + max(abs(columns('^fraction_.*')))) as "\0"
    from cells
    group by all
)

select count(*) as faults
from compared
where surplus != 0 or greatest(*columns('^fraction_')) > $tolerance; -- noqa: PRS
