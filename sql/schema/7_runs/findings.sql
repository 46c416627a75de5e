-- One row per finding of a saved audit.
create table if not exists findings (
    run varchar not null,
    kind varchar not null,
    rank integer not null,
    name varchar,
    class varchar not null,
    other_name varchar,
    other_class varchar,
    score double not null,
    excerpt varchar,
    model_state bigint
);

comment on table findings is 'One row per finding of a saved audit.';
comment on column findings.run is 'The name given to --save.';
comment on column findings.kind is 'duplicate, near-duplicate, mislabelled, missing, boilerplate.';
comment on column findings.rank is 'The finding''s place within its kind, worst first.';
comment on column findings.name is 'The document; NULL for boilerplate.';
comment on column findings.class is 'Its class, or the classes that the boilerplate gives away.';
comment on column findings.other_name is 'The document that it repeats.';
comment on column findings.other_class is 'That document''s class, or the likelier class.';
comment on column findings.score is 'A cosine, a doubt in the label, or a share of documents.';
comment on column findings.excerpt is 'The start of the document, or the boilerplate itself.';
comment on column findings.model_state is 'As in evaluations: what was audited.';
