-- Put the staged counts in place of those of the documents that were tokenised again.
-- Reads memory.recounted_leads, memory.recounted_terms (staging.sql).
delete from term_doc
where doc in (select doc from memory.recounted_leads);

insert into term_doc by name
select new_terms.term, new_terms.doc, doc_classes.class, new_terms.count
from memory.recounted_terms as new_terms
left join doc_classes on new_terms.doc = doc_classes.doc;

delete from internal.tokenized
where doc in (select doc from memory.recounted_leads);

insert into internal.tokenized by name
select leads.doc, internal.text_hash(documents.text) as fingerprint, leads.lead
from memory.recounted_leads as leads
inner join documents on leads.doc = documents.doc;
