-- Put the staged counts in place of those of the documents that were tokenised again.
-- Reads memory.recounted_documents, memory.recounted_terms (staging.sql).
delete from term_doc
where doc in (select doc from memory.recounted_documents);

insert into term_doc by name
select new_terms.term, new_terms.doc, documents.class, new_terms.count
from memory.recounted_terms as new_terms
inner join documents on new_terms.doc = documents.doc;

delete from internal.tokenized
where doc in (select doc from memory.recounted_documents);

insert into internal.tokenized by name
select doc, internal.text_hash(text) as fingerprint
from memory.recounted_documents;
