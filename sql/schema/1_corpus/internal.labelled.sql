-- How documents, counts and classes go together where each document has one class. The file beside
-- this one, like every NAME.multi.sql, takes its place in a multi-label warehouse.
create or replace macro internal.is_multi_label() as
false;

-- One row per document, with its `classes` as a sorted list and as one text, `class`.
create or replace view internal.labelled as
select doc, name, class, [class] as classes, text, meta
from documents;

-- One row per term in a document.
create or replace view internal.term_counts as
select doc, term, count
from term_doc;

-- One row per term, with its `docs` and its `count`, given those for each class.
create or replace macro internal.term_totals(by_class_name) as table
    select term, cast(sum(docs) as bigint) as docs, cast(sum(count) as bigint) as count
    from query_table(by_class_name)
    group by term;
