-- The rows of $relation, in the listed $columns or, if that is NULL, in all.
select columns(lambda name: coalesce(list_contains($columns, name), true)) -- noqa: PRS
from query_table($relation);
