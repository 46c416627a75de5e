-- The $labels most confident answers of each multi-label run that are not exactly right.
-- Reads shown_runs (shown_runs.sql).
with compared as (
    select
        run,
        position,
        name,
        confidence,
        list_filter(classes, lambda label: list_contains(true_classes, label)) as found,
        list_filter(true_classes, lambda label: not list_contains(classes, label)) as missed,
        list_filter(classes, lambda label: not list_contains(true_classes, label)) as extra,
        case when $quoting then internal.one_line(excerpt) end as excerpt
    from predictions
    where run in (select shown_runs.run from shown_runs) and true_classes is not null
)

select run, name, found, missed, extra, excerpt
from compared
where len(missed) + len(extra) > 0
qualify
    row_number() over (partition by run order by confidence desc nulls last, position asc)
    <= $labels
order by run asc, confidence desc nulls last, position asc;
