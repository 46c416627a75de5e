-- Where documents wait, in memory, to be loaded or classified.
create or replace table memory.new_documents (
    doc integer not null,
    name varchar not null,
    -- One label is the `class`, and a list of any other length the `classes`.
    class varchar,
    classes varchar[],
    text varchar,
    meta map (varchar, varchar),
    -- Which table file a row-numbered name counts in, else 0; and whether the name is an id.
    table_file integer,
    keyed boolean
);

create or replace table memory.new_terms (
    doc integer not null,
    term varchar not null,
    count integer not null
);

create or replace table memory.new_tokens (doc integer not null, tokens varchar);

-- The files and rows that gave no document.
create or replace table memory.unread (name varchar, class varchar, reason varchar, detail varchar);
