-- Keep each trial's settings and scores as the run $run, in place of an earlier one of that name.
-- Reads memory.trials (classify/start.sql); memory.outcomes (classify/outcomes.sql).
delete from predictions
where run = $run;

delete from evaluations
where run = $run;

insert into evaluations by name
select
    $run as run,
    trials.* replace (
        case when $tuned then trials.trial end as trial,
        case when internal.neighbors_part(trials.method) > 0 then trials.k end as k
    ),
    $tested_on as tested_on,
    columns('^(documents|unclassified|accuracy|m[ai]cro_f1|precision_at_1|exact_match)$'),
    make_timestamp(epoch_us(now())) as saved_at,
    $overlap as overlap,
    $training_documents as training_documents,
    $model_state as model_state
from memory.trials as trials
inner join internal.summary_of('memory.outcomes') as summary on trials.trial = summary.run;
