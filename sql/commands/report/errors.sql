-- Up to $errors wrong answers, the most confident of every cell of the confusion matrix first.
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
)

select
    run,
    true_class,
    class,
    name,
    round(confidence, 2) as confidence,
    round(similarity, 2) as similarity,
    case when $quoting then left(internal.one_line(excerpt), 70) end as excerpt
from wrong
order by place asc, cell_documents desc, run asc, position asc
limit $errors;
