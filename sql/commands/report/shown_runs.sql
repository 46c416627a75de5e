-- One row for each of $runs runs on labelled documents: the current ones, and the newest, first.
select
    run, tested_on, method, documents, unclassified, accuracy, macro_f1, micro_f1, precision_at_1,
    is_current
from evaluations
where trial is null and accuracy is not null
order by is_current desc, saved_at desc, run asc
limit $runs;
