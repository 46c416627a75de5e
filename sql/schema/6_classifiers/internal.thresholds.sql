-- One row per method of a multi-label model: the confidence from which a class is given. Where
-- nearly every training document has a class, a new one `keeps_best` even below that.
create or replace table internal.thresholds (
    method varchar,
    threshold double,
    keeps_best boolean
);
