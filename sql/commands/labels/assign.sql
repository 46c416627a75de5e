-- Give the documents of the (doc, classes) table $assigned those classes, in place of their own.
create or replace temp table reassigned_counts as
select distinct term, doc, count from term_doc
where doc in (select assigned.doc from query_table($assigned) as assigned);

delete from doc_classes
where doc in (select assigned.doc from query_table($assigned) as assigned);

insert into doc_classes by name
select doc, unnest(classes) as class from query_table($assigned);

delete from term_doc
where doc in (select assigned.doc from query_table($assigned) as assigned);

insert into term_doc by name
select own.term, own.doc, doc_classes.class, own.count
from reassigned_counts as own
left join doc_classes on own.doc = doc_classes.doc
order by own.doc;
