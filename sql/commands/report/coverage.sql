-- One row per run and whole percent of confidence: what a cut-off there would leave.
-- Reads shown_runs (shown_runs.sql).
select
    run,
    cast(round(min_confidence * 1e4) as integer) // 100 as cut,
    round(max(coverage), 4) as coverage,
    round(min_by(accuracy, min_confidence), 4) as accuracy
from accuracy_by_coverage
where run in (select shown_runs.run from shown_runs)
group by run, cut
order by run, cut;
