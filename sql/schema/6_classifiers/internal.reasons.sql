-- One row per document and term: its part of the winning class's confidence. The parts add up to
-- it. The winners are the first places of internal.answers, for the same counts and one rule.
create or replace macro internal.reasons(
    counts_name, rule_name, winners_name, weighting, doc_terms
) as table
    with reason_vectors as (
        select * from internal.weigh(counts_name, weighting, doc_terms, false)
    ),

    reason_neighbors as (
        select doc as query, unnest(neighbors, recursive := true) as neighbor
        from query_table(winners_name)
    ),

    reason_weights as (
        select * from internal.weights_for(rule_name)
    ),

    reason_votes as (
        select
            knn.doc, knn.feature, internal.neighbors_part(rules.method) * knn.contribution as part
        from
            internal.knn_reasons('reason_vectors', 'reason_neighbors', rule_name, winners_name)
                as knn
        cross join query_table(rule_name) as rules
    ),

    reason_rests as (
        select winners.doc, winners.confidence - coalesce(sum(reason_votes.part), 0) as rest
        from query_table(winners_name) as winners
        left join reason_votes on winners.doc = reason_votes.doc
        group by winners.doc, winners.confidence
    ),

    reason_parts as (
        select doc, feature, part
        from reason_votes
        union all
        select margins.doc, margins.feature, reason_rests.rest * margins.share as part
        from internal.margin_reasons('reason_vectors', 'reason_weights', winners_name) as margins
        inner join reason_rests on margins.doc = reason_rests.doc
    )

    select reason_parts.doc, features.term, sum(reason_parts.part) as contribution
    from reason_parts
    inner join features on reason_parts.feature = features.rank
    group by reason_parts.doc, features.term
    having sum(reason_parts.part) != 0;
