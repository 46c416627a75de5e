-- One row per batch of about $size documents: its first and last.
select min(doc) as first, max(doc) as last
from (select doc, (row_number() over (order by doc) - 1) // $size as batch from memory.new_documents)
group by batch
order by batch;
