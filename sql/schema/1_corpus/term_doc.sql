-- One row per term in a document.
create table if not exists term_doc (
    term varchar not null,
    doc integer not null,
    class varchar not null,
    count integer not null
);

comment on table term_doc is 'One row per term in a document.';
comment on column term_doc.term is 'The term.';
comment on column term_doc.doc is 'The document, as in documents.doc.';
comment on column term_doc.class is 'The document''s class.';
comment on column term_doc.count is 'How often the term occurs in the document.';
