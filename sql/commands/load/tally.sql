-- One row: what became of the new documents.
-- Reads load_decisions (decisions.sql).
select
    count(*) filter (admitted and not replaces) as added,
    count(*) filter (replaces and not unchanged and reason is null) as updated,
    count(*) filter (unchanged) as unchanged
from load_decisions;
