-- The rules (see classify/ballots.sql) of the trials that share the model in use.
select trial, k, vote, method
from memory.trials
where list_contains($trials, trial);
