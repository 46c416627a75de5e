-- One row per distinct text, with what the folds are to share out evenly: its class.
select fingerprint, min(class) as stratum
from internal.corpus
group by fingerprint;
