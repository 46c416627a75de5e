-- The strongest of the scored terms that are not hidden.
-- Reads scores (per_class.sql).
with visible as (
    select * from scores
    where array_length($hidden) = 0 or term not in (select unnest(cast($hidden as varchar[])))
),

shown as (
    select *
    from internal.within_classes('visible', $counts, $sizes, $direction, $class is not null)
    where $class is null or class = $class
)

select * from internal.ranked('shown', $top);
