-- Make doc_classes and term_doc agree with the documents that exist, and with their classes.
-- Reads wanted_classes (wanted_classes.sql); mended_counts (mended_counts.sql).
truncate doc_classes;

insert into doc_classes by name
select * from wanted_classes
order by doc;

truncate term_doc;

insert into term_doc by name
select mended_counts.*, wanted_classes.class
from mended_counts
left join wanted_classes on mended_counts.doc = wanted_classes.doc
order by mended_counts.doc;

delete from internal.tokenized
where doc not in (select doc from documents);

-- A document that was added by SQL with counts of its own keeps them.
insert into internal.tokenized by name
select doc, internal.text_hash(text) as fingerprint
from documents
where text is not null and doc not in (select tokenized.doc from internal.tokenized as tokenized);
