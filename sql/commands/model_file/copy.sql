-- Fill an empty warehouse with what it takes to classify, less what fewer than $min_docs hold.
insert into classes by name
select * from warehouse.main.classes;

insert into internal.templates by name
select * from warehouse.internal.templates;

insert into terms by name
select * from warehouse.main.terms
where docs >= $min_docs
order by term;

insert into internal.linear_features by name
select * from warehouse.internal.linear_features
where docs >= $min_docs
order by feature;

insert into internal.linear_weights by name
select * from warehouse.internal.linear_weights
where feature in (select known.feature from internal.linear_features as known)
order by feature, block;

insert into internal.linear_fit by name
select * from warehouse.internal.linear_fit;

delete from internal.thresholds;

insert into internal.thresholds by name
select * from warehouse.internal.thresholds;
