-- One row per document that has no value in the column which became the class. It returns when a
-- column that it has does.
create table if not exists internal.set_aside (
    doc integer not null,
    name varchar not null,
    text varchar,
    meta map (varchar, varchar)
);
