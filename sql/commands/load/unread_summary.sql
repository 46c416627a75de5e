-- One row per reason that the reader had to leave documents out, the commonest first.
-- Reads memory.unread (staging.sql).
select reason, count(*) as skipped, min(name, 3) as examples
from memory.unread
group by reason
order by skipped desc, reason asc;
