-- One row: what became of the new documents.
select
    count(*) filter (admitted and not replaces) as added,
    count(*) filter (admitted and replaces and not unchanged) as updated,
    count(*) filter (unchanged) as unchanged
from verdicts;
