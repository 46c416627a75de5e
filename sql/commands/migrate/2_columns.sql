-- From format 1 to 2, before the base tables that are new exist.
alter table internal.term_lists add column if not exists word varchar;
alter table evaluations add column if not exists overlap integer;
alter table evaluations add column if not exists training_documents integer;
alter table evaluations add column if not exists text_options varchar;
alter table evaluations add column if not exists model_state bigint;
alter table evaluations add column if not exists is_current boolean;
alter table evaluations add column if not exists pieces boolean;
alter table evaluations add column if not exists micro_f1 double;
alter table evaluations add column if not exists precision_at_1 double;
alter table evaluations add column if not exists exact_match double;
alter table settings add column if not exists pieces boolean;
alter table predictions add column if not exists class_2 varchar;
alter table predictions add column if not exists confidence_2 double;
alter table predictions add column if not exists class_3 varchar;
alter table predictions add column if not exists confidence_3 double;
alter table predictions add column if not exists classes varchar[];
alter table predictions add column if not exists true_classes varchar[];
alter table predictions add column if not exists passage varchar;
alter table predictions add column if not exists reasons varchar[];
alter table predictions add column if not exists reasons_2 varchar[];
alter table findings add column if not exists model_state bigint;

-- An analyst may have dropped it, as it could be rebuilt.
create table if not exists internal.corpus (doc integer, fingerprint bigint);
