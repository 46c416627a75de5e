-- Put the staged counts in place of those of the documents that were tokenised again.
delete from term_doc
where doc in (select doc from memory.recounted_documents);

insert into term_doc by name
select new_terms.term, new_terms.doc, documents.class, new_terms.count
from memory.recounted_terms as new_terms
inner join documents on new_terms.doc = documents.doc;
