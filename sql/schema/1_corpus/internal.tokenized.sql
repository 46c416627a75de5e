-- One row per text that sqlfs has counted, with the hash that it had then. That shows a later edit.
create table if not exists internal.tokenized (
    doc integer not null,
    fingerprint bigint not null,
    -- Its first words, in order, which the linear method takes its pieces from.
    lead varchar[]
);
