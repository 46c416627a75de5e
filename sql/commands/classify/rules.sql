-- The rules (see internal.answers.sql) of the trials that share the model in use.
-- Each has one of the $thresholds, with 0 for the model's own.
-- Reads memory.trials (start.sql).
select
    trial,
    k,
    vote,
    method,
    $min_confidence as min_confidence,
    nullif(list_extract(cast($thresholds as double[]), greatest(trial - $first, 0) + 1), 0)
        as threshold
from memory.trials
where trial between $first and $last;
