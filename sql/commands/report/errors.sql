-- Up to $errors wrong answers, the most confident of every cell of the confusion matrix first.
-- They have their passages while $error_bytes last, and then their excerpts.
-- Reads shown_runs (shown_runs.sql).
with wrong as (
    select
        *,
        row_number() over (same_cell order by confidence desc, position asc) as place,
        count(*) over same_cell as cell_documents
    from predictions
    where
        run in (select shown_runs.run from shown_runs)
        and true_class is not null
        and class is distinct from true_class
    window same_cell as (partition by run, true_class, class)
),

listed as (
    select
        *,
        row_number() over in_order as number,
        sum(strlen(passage)) over in_order <= $error_bytes as has_room
    from wrong
    window in_order as (order by place asc, cell_documents desc, run asc, position asc)
)

select
    run,
    true_class,
    class,
    name,
    round(confidence, 4) as confidence,
    class_2,
    round(confidence_2, 4) as confidence_2,
    case when $quoting then reasons end as reasons,
    case when $quoting then reasons_2 end as reasons_2,
    case
        when $quoting
            then internal.one_line(coalesce(case when has_room then passage end, excerpt))
    end as passage
from listed
where number <= $errors
order by number;
