-- One row per document, with a number that is the same for the same text. A document that came as
-- ready-made counts has no text, so its counts stand in.
create or replace macro internal.fingerprints(documents_name, counts_name) as table
    with print_counts as (
        select
            counts.doc,
            bit_xor(internal.text_hash(concat(counts.term, ' ', counts.count))) as fingerprint
        from query_table(counts_name) as counts
        inner join query_table(documents_name) as textless on counts.doc = textless.doc
        where textless.text is null
        group by counts.doc
    )

    select
        printed.doc,
        printed.name,
        printed.class,
        coalesce(internal.text_hash(printed.text), print_counts.fingerprint, 0) as fingerprint
    from query_table(documents_name) as printed
    left join print_counts on printed.doc = print_counts.doc;
