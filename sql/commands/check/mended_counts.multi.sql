-- Each class repeats a document's counts. Where they differ, the highest stands.
with by_class as (
    select term, doc, sum(count) as count
    from term_doc
    where count > 0 and doc in (select documents.doc from documents)
    group by term, doc, class
)

select term, doc, max(count) as count
from by_class
group by term, doc;
