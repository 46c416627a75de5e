-- One row: how large the corpus is.
select
    (select count(*) from internal.corpus) as documents,
    (select count(*) from classes) as classes,
    (select count(*) from terms) as terms,
    (select count(*) from features) as features;
