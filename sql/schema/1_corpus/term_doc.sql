-- One row per term in a document. In a multi-label corpus it stands once for each of its classes.
create table if not exists term_doc (
    term varchar not null,
    doc integer not null,
    class varchar not null,
    count integer not null
);

comment on table term_doc is 'One row per term in a document, and class of that document.';
comment on column term_doc.term is 'The term.';
comment on column term_doc.doc is 'The document, as in documents.doc.';
comment on column term_doc.class is 'The document''s class; NULL for a negative example.';
comment on column term_doc.count is 'How often the term occurs in the document.';
