-- The lowest cut-off that reaches the $target accuracy, if any does.
-- Reads memory.outcomes (classify/outcomes.sql).
select min_confidence, coverage, accuracy
from internal.accuracy_by_coverage_of('memory.outcomes')
where accuracy >= $target
order by min_confidence
limit 1;
