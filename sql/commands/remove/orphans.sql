-- Take out the classes, counts and tokens of documents that are gone.
delete from doc_classes
where doc not in (select doc from documents);

delete from term_doc
where doc not in (select doc from documents);

delete from internal.tokenized
where doc not in (select doc from documents);
