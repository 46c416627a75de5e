-- One row per term in a document that exists, with its repeats added up.
select term, doc, sum(count) as count
from term_doc
where count > 0 and doc in (select documents.doc from documents)
group by term, doc;
