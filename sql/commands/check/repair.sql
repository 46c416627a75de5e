-- Make term_doc agree with documents, which has the last word on what exists and on its class.
create or replace temp table mended as
select term_doc.term, term_doc.doc, documents.class, sum(term_doc.count) as count
from term_doc
inner join documents on term_doc.doc = documents.doc
where term_doc.count > 0
group by term_doc.term, term_doc.doc, documents.class;

truncate term_doc;

insert into term_doc by name
select * from mended
order by doc;

delete from internal.tokenized
where doc not in (select doc from documents);

-- A document that was added by SQL with counts of its own keeps them.
insert into internal.tokenized by name
select doc, internal.text_hash(text) as fingerprint
from documents
where text is not null and doc not in (select tokenized.doc from internal.tokenized as tokenized);
