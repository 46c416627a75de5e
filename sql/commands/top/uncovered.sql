-- The best phrases, less those that a better one covers.
-- Reads best (best.sql).
select * from internal.uncovered('best', $top);
