-- One row per term seen in a class.
create or replace table term_class as
with seen as materialized (
    select term, class, count(*) as docs, cast(sum(count) as bigint) as count
    from term_doc
    group by term, class
)

select seen.*, totals.docs as term_docs
from seen
inner join internal.term_totals('seen') as totals on seen.term = totals.term;

comment on table term_class is 'One row per term seen in a class.';
comment on column term_class.term is 'The term.';
comment on column term_class.class is 'The class; NULL for the negative examples.';
comment on column term_class.docs is 'The class''s documents that hold the term.';
comment on column term_class.count is 'The term''s occurrences in the class.';
comment on column term_class.term_docs is 'The documents of all classes that hold the term.';
