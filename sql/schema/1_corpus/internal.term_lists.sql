-- One row per term that the analyst has listed: the only ones to select from, or excluded ones.
create table if not exists internal.term_lists (
    term varchar not null,
    excluded boolean not null,
    -- As it was typed, so that the term can follow new text options.
    word varchar
);
