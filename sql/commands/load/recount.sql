-- Put the staged counts in place of those of the documents that were tokenised again.
-- Reads memory.recounted_tokens, memory.recounted_terms (recounting.sql).
delete from term_doc
where doc in (select doc from memory.recounted_tokens);

insert into term_doc by name
select new_terms.term, new_terms.doc, doc_classes.class, new_terms.count
from memory.recounted_terms as new_terms
left join doc_classes on new_terms.doc = doc_classes.doc;

delete from internal.tokenized
where doc in (select doc from memory.recounted_tokens);

insert into internal.tokenized by name
select own.doc, internal.text_hash(documents.text) as fingerprint, own.tokens
from memory.recounted_tokens as own
inner join documents on own.doc = documents.doc;
