-- One row per reason and class that this load left documents out for.
-- Reads newly_skipped (admit.sql).
select reason, class, count(*) as skipped, min(name, 3) as examples
from newly_skipped
group by reason, class
order by reason, class;
