-- Any metric as a scored relation (see class_scored.sql).
create or replace macro internal.scored(
    counts_name, sizes_name, by_metric, leaning, min_docs
) as table
    with any_scored as (
        select * from internal.class_scored(counts_name, sizes_name, by_metric, leaning)
        union all
        select * from internal.term_scored(counts_name, sizes_name, by_metric)
        union all
        select * from internal.summary_scored(counts_name, sizes_name, by_metric)
    )

    select * from any_scored
    where docs >= min_docs;
