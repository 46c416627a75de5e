-- One row per fact that the Python side remembers: the format version, the text options and
-- the layout of the sources. Values are JSON.
create schema if not exists internal;

create table if not exists internal.state (
    name varchar not null,
    value varchar not null
);
