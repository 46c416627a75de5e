-- One row per invariant of the tables that analysts may edit, with the rows that break it.
select
    'each document has a number of its own' as invariant,
    count(*) - count(distinct doc) as faults
from documents
union all
select 'each count belongs to a document and has its class' as invariant, count(*) as faults
from term_doc
anti join documents on term_doc.doc = documents.doc and term_doc.class = documents.class
union all
select
    'each term stands once in a document' as invariant,
    count(*) - count(distinct row(term, doc)) as faults
from term_doc
union all
select 'each count is positive' as invariant, count(*) filter (count < 1) as faults
from term_doc
union all
select 'the four cells are counts that sum to N' as invariant, count(*) as faults
from internal.seen_cells('internal.whole_counts', 'internal.whole_sizes')
where least(n11, n10, n01, n00) < 0 or n11 + n10 + n01 + n00 != (select count(*) from documents);
