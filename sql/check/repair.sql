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
