-- One row per class on the page, with the terms of its scatter, the most prominent first.
-- Reads plotted (plotted.sql).
select number as class, list(term order by prominence, term) as terms
from plotted
group by number
order by number;
