-- One row: how many rows of term_doc repair.sql would drop, merge or give another class.
-- Reads wanted_classes (wanted_classes.sql).
with labels as (
    select documents.doc, wanted_classes.class from documents
    left join wanted_classes on documents.doc = wanted_classes.doc
)

select
    count(*) - count(distinct row(term_doc.term, term_doc.doc, term_doc.class)) filter (
        term_doc.count > 0 and labels.doc is not null
    ) as stray
from term_doc
left join labels on term_doc.doc = labels.doc and term_doc.class is not distinct from labels.class;
