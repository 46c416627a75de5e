-- One row per term: its information gain, H(class) - H(class | term present or absent), in bits,
-- and its gain ratio (Quinlan), which divides that by H(term present or absent).
-- The classes that lack the term act as one, so only seen cells are read.
create or replace macro internal.gains(counts_name, sizes_name) as table
    with gain_sums as (
        select
            part,
            term,
            max(n11 + n10) as docs,
            max(n01 + n00) as other_docs,
            max(n11 + n10 + n01 + n00) as all_docs,
            max(n11 + n10 + n01 + n00) - cast(sum(n11 + n01) as bigint) as unseen_docs,
            internal.stable_sum(
                internal.information(n11, n11 + n10, n11 + n01, n11 + n10 + n01 + n00)
                + internal.information(n01, n01 + n00, n11 + n01, n11 + n10 + n01 + n00)
            ) as seen_bits
        from internal.seen_cells(counts_name, sizes_name)
        group by part, term
    ),

    gain_bits as (
        select
            part,
            term,
            docs,
            greatest(
                0e0,
                seen_bits + internal.information(unseen_docs, other_docs, unseen_docs, all_docs)
            ) as ig,
            internal.information(docs, docs, docs, all_docs)
            + internal.information(other_docs, other_docs, other_docs, all_docs) as entropy
        from gain_sums
    )

    select part, term, docs, ig, coalesce(ig / nullif(entropy, 0), 0e0) as gain_ratio
    from gain_bits;
