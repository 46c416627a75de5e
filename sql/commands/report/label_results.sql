-- One row per multi-label run and class, for the $labels largest classes of each.
-- Reads shown_runs (shown_runs.sql).
select * from class_results
where
    run in (
        select shown_runs.run from shown_runs
        where shown_runs.micro_f1 is not null
    )
qualify row_number() over (partition by run order by documents desc, class asc) <= $labels
order by run asc, documents desc, class asc;
