-- One row per correction that `relabel` has made.
create table if not exists relabels (
    name varchar,
    old_class varchar not null,
    new_class varchar not null,
    relabelled_at timestamp not null
);

comment on table relabels is 'One row per correction that relabel has made.';
comment on column relabels.name is 'The document; NULL where a whole class was renamed or merged.';
comment on column relabels.old_class is 'Its class before. Several are joined by commas.';
comment on column relabels.new_class is 'Its class after.';
comment on column relabels.relabelled_at is 'When, in UTC.';
