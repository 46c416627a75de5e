-- One row per term: its information gain, H(class) - H(class | term present or absent), in bits,
-- and its gain ratio (Quinlan), which divides that by H(term present or absent).
-- Each class adds its own part, P(c) x KL(P(term | c), P(term)). So with several classes on a
-- document the same sum is Yang and Pedersen's (1997), whose P(c) add up to more than 1.
-- The classes that lack the term act as one, so only seen cells are read.
create or replace macro internal.gains(counts_name, sizes_name) as table
    with gain_parts as (
        select part, max(all_docs) as all_docs, cast(sum(docs) as bigint) as labels
        from query_table(sizes_name)
        group by part
    ),

    gain_sums as (
        select
            counts.part,
            counts.term,
            max(counts.term_docs) as docs,
            max(parts.all_docs - counts.term_docs) as other_docs,
            max(parts.all_docs) as all_docs,
            max(parts.labels) - cast(coalesce(sum(sizes.docs), 0) as bigint) as unseen_docs,
            coalesce(internal.stable_sum(
                internal.information(counts.docs, counts.term_docs, sizes.docs, parts.all_docs)
                + internal.information(
                    sizes.docs - counts.docs,
                    parts.all_docs - counts.term_docs,
                    sizes.docs,
                    parts.all_docs
                )
            ), 0e0) as seen_bits
        from query_table(counts_name) as counts
        inner join gain_parts as parts on counts.part = parts.part
        -- Negative examples have no class.
        left join query_table(sizes_name) as sizes
            on counts.part = sizes.part and counts.class = sizes.class
        group by counts.part, counts.term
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
