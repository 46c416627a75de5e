-- One row per text that sqlfs has counted, with the hash that it had then. That shows a later edit.
create table if not exists internal.tokenized (
    doc integer not null,
    fingerprint bigint not null,
    -- Its terms in order, for phrases and pieces. A line feed parts two that a phrase may span,
    -- and chr(1) two with punctuation or a dropped word between them.
    tokens varchar
);
