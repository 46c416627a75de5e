-- One row per term that the analyst has listed: the only ones to select from, or excluded ones.
create table if not exists internal.term_lists (
    term varchar not null,
    excluded boolean not null
);
