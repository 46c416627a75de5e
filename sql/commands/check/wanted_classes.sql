-- One row per class that a document should have: `documents` has the last word.
select doc, class from documents
where class is not null;
