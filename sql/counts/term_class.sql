-- One row per term seen in a class.
create or replace table term_class as
select term, class, count(*) as docs, cast(sum(count) as bigint) as count
from term_doc
group by term, class;

comment on table term_class is 'One row per term seen in a class.';
comment on column term_class.term is 'The term.';
comment on column term_class.class is 'The class.';
comment on column term_class.docs is 'The class''s documents that hold the term.';
comment on column term_class.count is 'The term''s occurrences in the class.';
