-- Keep the findings as the run $run, in place of an earlier one of that name.
-- Reads memory.findings (ranked_findings.sql).
delete from findings
where run = $run;

insert into findings by name
select $run as run, * exclude (doc), $model_state as model_state from memory.findings;
