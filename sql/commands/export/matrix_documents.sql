-- One row per document, with its class also as a number from 0.
select
    row_number() over (order by doc) as place,
    name,
    class,
    dense_rank() over (order by class) - 1 as label
from documents
order by doc;
