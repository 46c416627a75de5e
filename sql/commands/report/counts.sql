-- The cells as the page reads them, each class's most prominent first.
-- Reads shown_cells (shown_cells.sql).
select
    term,
    number as class,
    n11,
    n10,
    n01,
    n00,
    direction,
    place,
    cast(printf('%.3g', rate) as double) as rate,
    cast(printf('%.3g', rate_elsewhere) as double) as rate_elsewhere,
    cast(prominence is not null as integer) as plotted
from shown_cells
order by number, prominence, term;
