-- One row per term of the heat map, with a value for each class on the page.
-- Reads heat_cells (export/heat_map.sql).
select
    term,
    list(round(relative_rate, 2) order by class) as shades
from heat_cells
group by place, term
order by place;
