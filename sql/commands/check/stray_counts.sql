-- One row: how many rows of term_doc repair.sql would drop, merge or give another class.
select
    count(*) - count(distinct row(term_doc.term, term_doc.doc)) filter (
        term_doc.count > 0 and term_doc.class = documents.class
    ) as stray
from term_doc
left join documents on term_doc.doc = documents.doc;
