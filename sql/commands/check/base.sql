-- One row per invariant of the tables that analysts may edit, with the rows that break it.
-- Reads wanted_classes (wanted_classes.sql).
select
    'each document has a number of its own' as invariant,
    count(*) - count(distinct doc) as faults
from documents
union all
select 'doc_classes agrees with documents' as invariant, count(*) as faults
from (
    (
        select doc, class from doc_classes
        except all
        select doc, class from wanted_classes
    )
    union all
    (
        select doc, class from wanted_classes
        except
        select doc, class from doc_classes
    )
) as differences
union all
select 'each count belongs to a document and has its class' as invariant, count(*) as faults
from term_doc
anti join (
    select documents.doc, wanted_classes.class from documents
    left join wanted_classes on documents.doc = wanted_classes.doc
) as labels on term_doc.doc = labels.doc and term_doc.class is not distinct from labels.class
union all
select 'each term stands once in a document and class' as invariant, count(*) as faults
from (
    select 1 from term_doc
    left join (
        select doc, count(*) as classes from wanted_classes
        group by doc
    ) as sizes on term_doc.doc = sizes.doc
    group by term_doc.term, term_doc.doc, sizes.classes
    having
        count(*) != coalesce(sizes.classes, 1)
        or count(distinct row(term_doc.class)) != count(*)
        or min(term_doc.count) != max(term_doc.count)
) as uneven
union all
select 'each count is positive' as invariant, count(*) filter (count < 1) as faults
from term_doc
union all
select 'the four cells are counts that sum to N' as invariant, count(*) as faults
from internal.seen_cells('internal.whole_counts', 'internal.whole_sizes')
where least(n11, n10, n01, n00) < 0 or n11 + n10 + n01 + n00 != (select count(*) from documents);
