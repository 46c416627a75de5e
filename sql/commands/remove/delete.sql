-- Take documents out, by name or by class.
delete from documents
where name in (select unnest($names)) or class in (select unnest($classes));

delete from term_doc
where doc not in (select doc from documents);

delete from internal.tokenized
where doc not in (select doc from documents);
