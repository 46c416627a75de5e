-- One row per batch of $size documents: its first and last.
with numbered as (
    select doc, (row_number() over (order by doc) - 1) // $size as batch
    from query_table($documents)
)

select min(doc) as first, max(doc) as last
from numbered
group by batch
order by batch;
