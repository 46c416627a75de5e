-- One row per term.
create or replace table terms as
select term, cast(sum(docs) as bigint) as docs, cast(sum(count) as bigint) as count
from term_class
group by term;

comment on table terms is 'One row per term.';
comment on column terms.term is 'The term.';
comment on column terms.docs is 'The documents that hold it.';
comment on column terms.count is 'Its occurrences.';
