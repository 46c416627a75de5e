-- One row: what became of the new documents.
-- Reads load_decisions (decisions.sql).
select
    count(*) filter (admitted and not replaces) as added,
    count(*) filter (admitted and replaces and not unchanged) as updated,
    count(*) filter (unchanged) as unchanged
from load_decisions;
