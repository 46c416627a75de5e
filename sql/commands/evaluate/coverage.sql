-- The cut-offs that first reach each tenth of the documents, and the one that takes all there are.
-- Reads memory.outcomes (classify/outcomes.sql).
with steps as (
    select
        min_confidence,
        coverage,
        accuracy,
        floor(coverage * 10 + 1e-9) > floor(lag(coverage, 1, 0) over rising * 10 + 1e-9)
        or lead(coverage) over rising is null as is_shown
    from internal.accuracy_by_coverage_of('memory.outcomes')
    window rising as (order by min_confidence desc)
)

select min_confidence, coverage, accuracy
from steps
where is_shown
order by coverage;
