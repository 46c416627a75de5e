-- One row per term.
create or replace table terms as
select * from internal.term_totals('term_class');

comment on table terms is 'One row per term.';
comment on column terms.term is 'The term.';
comment on column terms.docs is 'The documents that hold it.';
comment on column terms.count is 'Its occurrences.';
