-- term_doc repeats a document for each of its classes, so whatever ignores them takes it once.
create or replace macro internal.is_multi_label() as
true;

create or replace view internal.labelled as
with lists as (
    select doc, list_sort(list(class)) as classes
    from doc_classes
    group by doc
)

select
    documents.doc,
    documents.name,
    coalesce(array_to_string(lists.classes, ', '), '') as class,
    coalesce(lists.classes, []) as classes,
    documents.text,
    documents.meta
from documents
left join lists on documents.doc = lists.doc;

create or replace view internal.term_counts as
select distinct doc, term, count
from term_doc;

create or replace macro internal.term_totals(by_class_name) as table
    select term, count(*) as docs, cast(sum(count) as bigint) as count
    from internal.term_counts
    group by term;
