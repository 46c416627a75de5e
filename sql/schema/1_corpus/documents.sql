-- One row per training document, empty ones too.
create table if not exists documents (
    doc integer not null,
    name varchar not null,
    class varchar not null,
    text varchar,
    meta map (varchar, varchar)
);

comment on table documents is 'One row per training document, empty ones too.';
comment on column documents.doc is 'The document''s number. It is not stable across loads.';
comment on column documents.name is 'A path below the source folder, an id, or FILE:ROW.';
comment on column documents.class is 'Its class. In a multi-label corpus NULL: see doc_classes.';
comment on column documents.text is 'The original text; NULL if it came as ready-made counts.';
comment on column documents.meta is 'The source''s other columns, by name.';
