-- One row: how large the corpus is.
select
    (select max(all_docs) from internal.whole_sizes) as documents,
    (select count(*) from classes) as classes,
    (select count(*) from terms) as terms,
    (select count(*) from features) as features;
