-- A snapshot's trends: the $top surest changes, significant or not.
-- Reads periods (trend/periods.sql).
create table snapshot.trends as
select * from internal.trend_of('periods', null, null, greatest($min_docs, 5))
where rank <= $top;

comment on table snapshot.trends is 'One row per term or class that changed in the latest period.';
comment on column snapshot.trends.period is 'The first day of that period.';
comment on column snapshot.trends.term is 'The term; NULL for a class.';
comment on column snapshot.trends.class is 'The class; NULL for a term.';
comment on column snapshot.trends.change is 'rising or falling.';
comment on column snapshot.trends.docs is 'Its documents in the period.';
comment on column snapshot.trends.rate is 'Their share of the period''s documents.';
comment on column snapshot.trends.docs_before is 'Its documents in all earlier periods.';
comment on column snapshot.trends.rate_before is 'Their share of those periods'' documents.';
comment on column snapshot.trends.p_value is 'By Fisher''s exact test.';
comment on column snapshot.trends.q_value is 'The false discovery rate. Trust those under 0.05.';
comment on column snapshot.trends.rank is 'Its place among the terms, or the classes, from 1.';
