-- One row per document and term: its part of the winning class's confidence. The parts add up to
-- it. The winners are the first places of internal.answers, for the same inputs and one rule.
-- What the neighbours' votes do not account for is shared out by the learner's lifts.
create or replace macro internal.reasons(
    counts_name, leads_name, rule_name, winners_name, weighting, doc_terms
) as table
    with reason_vectors as (
        select * from internal.weigh(counts_name, weighting, doc_terms, false)
    ),

    reason_neighbors as (
        select doc as query, unnest(neighbors, recursive := true) as neighbor
        from query_table(winners_name)
    ),

    reason_votes as (
        select knn.doc, knn.term, internal.neighbors_part(rules.method) * knn.share as part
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

    reason_lifts as (
        select 'bayes' as learner, * from internal.bayes_lifts('reason_vectors', winners_name)
        union all
        select 'linear' as learner, *
        from internal.linear_lifts(counts_name, leads_name, winners_name)
    ),

    reason_parts as (
        select doc, term, part
        from reason_votes
        union all
        select
            lifts.doc,
            lifts.term,
            reason_rests.rest * case
                when sum(lifts.lift) over by_doc > 1e-6
                    then lifts.lift / sum(lifts.lift) over by_doc
                -- The class won on its intercept alone.
                else lifts.input * lifts.input / sum(lifts.input * lifts.input) over by_doc
            end as part
        from reason_lifts as lifts
        inner join query_table(rule_name) as rules
            on lifts.learner = internal.learner_of(rules.method)
        inner join reason_rests on lifts.doc = reason_rests.doc
        window by_doc as (partition by lifts.doc)
    )

    select doc, term, sum(part) as contribution
    from reason_parts
    group by doc, term
    having sum(part) != 0;
