-- A (doc, term, count) relation as vectors: one row per feature that a document keeps.
-- `unit` is the weight once the vector has length 1. A NULL doc_terms keeps every feature.
create or replace macro internal.weigh(counts_name, weighting, doc_terms, training) as table
    with weigh_all as (
        select
            counts.doc,
            factors.feature,
            case when weighting like 'tfidf%' then counts.count else 1 + ln(counts.count) end
            * case when training then factors.training_weight else factors.weight end as weight
        from query_table(counts_name) as counts
        inner join internal.feature_weights as factors on counts.term = factors.term
    ),

    weigh_places as (
        select
            *,
            row_number() over (
                partition by doc
                order by internal.order_key(ln(1 + weight) / 8, -feature) desc
            ) as place
        from weigh_all
    )

    select
        doc,
        feature,
        weight,
        weight / sqrt(sum(weight * weight) over (partition by doc)) as unit
    from weigh_places
    where place <= coalesce(doc_terms, 2147483647);
