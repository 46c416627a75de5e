-- The rules (see internal.answers.sql) of the trials that share the model in use.
-- Reads memory.trials (start.sql).
select trial, k, vote, method
from memory.trials
where trial between $first and $last;
