-- doc_classes has the last word, and a class that was put in `documents` by SQL is one more.
select doc, class from doc_classes
where doc in (select documents.doc from documents)
union
select doc, class from documents
where class is not null;
