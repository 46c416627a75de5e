-- One row: how many rows of the table $stored and of its fresh twin $fresh have no match.
-- Sums of fractions vary in their last digits, so fractions are compared to five decimals.
with both_tables as (
    select 1 as side, * from query_table($stored)
    union all
    select -1 as side, * from query_table($fresh)
),

unmatched as (
    select
        sum(side) as surplus,
        case typeof(columns(* exclude (side)))
            when 'DOUBLE' then cast(round(cast(columns(* exclude (side)) as double), 5) as varchar)
            else cast(columns(* exclude (side)) as varchar)
        end as cell
    from both_tables
    group by all
)

select cast(coalesce(sum(abs(surplus)), 0) as bigint) as faults
from unmatched;
