-- One row: the fewest documents that a term needs to be listed by pmi, which scores every term
-- of just one class alike. It is a 25th of a typical class, and five in all but a tiny corpus.
select
    cast(greatest(
        least(5, (select count(*) from documents) // 20), median(docs) // 25, $min_docs
    ) as integer) as min_docs
from classes;
