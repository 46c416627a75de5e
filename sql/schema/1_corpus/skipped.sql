-- One row per file or row that a load left out.
create table if not exists skipped (
    name varchar not null,
    class varchar,
    reason varchar not null,
    detail varchar
);

comment on table skipped is 'One row per file or row that a load left out.';
comment on column skipped.name is 'The name that the document would have had.';
comment on column skipped.class is 'Its class, if it had one.';
comment on column skipped.reason is 'Why it was left out.';
comment on column skipped.detail is 'More on the reason, where there is more to say.';
