-- One row per document that can be tokenised again. One that came as counts cannot.
select doc, text from documents
where text is not null;
