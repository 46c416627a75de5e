-- One row: how large the corpus is.
select
    (select cast(sum(docs) as bigint) from classes) as documents,
    (select count(*) from classes) as classes,
    (select count(*) from terms) as terms,
    (select count(*) from features) as features;
