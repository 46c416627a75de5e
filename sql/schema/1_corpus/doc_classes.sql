-- One row per class of a document. A negative example has none.
create table if not exists doc_classes (
    doc integer not null,
    class varchar not null
);

comment on table doc_classes is 'One row per class of a document.';
comment on column doc_classes.doc is 'The document, as in documents.doc.';
comment on column doc_classes.class is 'One of its classes.';
