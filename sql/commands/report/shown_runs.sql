-- One row for each of the $runs newest runs that were tested on labelled documents.
select
    run, tested_on, method, documents, unclassified, accuracy, macro_f1, micro_f1, precision_at_1
from evaluations
where trial is null and accuracy is not null
order by saved_at desc, run asc
limit $runs;
