-- One row per class on the page: the $classes largest. Other rows refer to a class by its number.
with largest as (
    select * from classes
    order by docs desc, class asc
    limit $classes
)

select row_number() over (order by class) - 1 as number, class, docs, share
from largest
order by class;
