-- Scored terms as they are or, if `wanted`, with each whole-term score handed to every class that
-- the term marks or avoids, so that `ig` too can be ranked class by class. `against` means nothing
-- without a class, so it is always wanted.
create or replace macro internal.within_classes(
    scored_name, counts_name, sizes_name, by_direction, wanted
) as table
    with class_marks as (
        select part, term, class
        from internal.directed_cells(counts_name, sizes_name, by_direction)
        where wanted or by_direction = 'against'
    )

    select
        scored.part,
        scored.metric,
        coalesce(scored.class, class_marks.class) as class,
        scored.term,
        scored.score,
        scored.strength
    from query_table(scored_name) as scored
    left join class_marks
        on
            scored.part = class_marks.part
            and scored.term = class_marks.term
            and scored.class is null
    where
        not (wanted or by_direction = 'against')
        or coalesce(scored.class, class_marks.class) is not null;
