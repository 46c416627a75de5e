-- One row per class.
create or replace table classes as
with sizes as (
    select class, count(*) as docs
    from doc_classes
    group by class
)

select class, docs, docs / corpus.size as share
from sizes
cross join (select count(*) as size from documents) as corpus;

comment on table classes is 'One row per class, with its size.';
comment on column classes.class is 'The class.';
comment on column classes.docs is 'Its documents.';
comment on column classes.share is 'Its share of all documents.';
