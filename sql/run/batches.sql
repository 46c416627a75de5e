-- One row per batch of $size staged documents: its first and last.
with numbered as (
    select doc, (row_number() over (order by doc) - 1) // $size as batch
    from memory.new_documents
)

select min(doc) as first, max(doc) as last
from numbered
group by batch
order by batch;
