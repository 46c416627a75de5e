-- One row per document, winning class and term: its part of the class's confidence. The parts add
-- up to it. The winners are rows of internal.answers, for the same inputs and one rule.
-- What the neighbours' votes do not account for is shared out by the learner's lifts.
create or replace macro internal.reasons(
    counts_name, leads_name, rule_name, winners_name, weighting, doc_terms
) as table
    with reason_vectors as (
        select * from internal.weigh(counts_name, weighting, doc_terms, false)
    ),

    reason_neighbors as (
        select winners.doc as query, unnest(winners.neighbors, recursive := true) as neighbor
        from query_table(winners_name) as winners
        where winners.place = 1
    ),

    reason_votes as (
        select
            knn.doc, knn.class, knn.term, internal.neighbors_part(rules.method) * knn.share as part
        from
            internal.knn_reasons('reason_vectors', 'reason_neighbors', rule_name, winners_name)
                as knn
        cross join query_table(rule_name) as rules
    ),

    reason_rests as (
        select
            winners.doc,
            winners.class,
            bool_or(winners.place = 1 or winners.is_chosen) as has_won,
            winners.confidence - coalesce(sum(reason_votes.part), 0) as rest
        from query_table(winners_name) as winners
        left join reason_votes
            on winners.doc = reason_votes.doc and winners.class = reason_votes.class
        group by winners.doc, winners.class, winners.confidence
    ),

    reason_lifts as (
        select 'bayes' as learner, * from internal.bayes_lifts('reason_vectors', winners_name)
        union all
        select 'linear' as learner, *
        from internal.linear_lifts(counts_name, leads_name, winners_name)
    ),

    reason_parts as (
        select doc, class, term, part
        from reason_votes
        union all
        select
            lifts.doc,
            lifts.class,
            lifts.term,
            reason_rests.rest * case
                when sum(lifts.lift) over by_winner > 1e-6
                    then lifts.lift / sum(lifts.lift) over by_winner
                -- The class won on its intercept alone.
                when reason_rests.has_won
                    then lifts.input * lifts.input / sum(lifts.input * lifts.input) over by_winner
            end as part
        from reason_lifts as lifts
        inner join query_table(rule_name) as rules
            on lifts.learner = internal.learner_of(rules.method)
        inner join reason_rests on lifts.doc = reason_rests.doc and lifts.class = reason_rests.class
        window by_winner as (partition by lifts.doc, lifts.class)
    )

    select doc, class, term, sum(part) as contribution
    from reason_parts
    group by doc, class, term
    having sum(part) != 0;

-- The first six terms, in a list of such parts, that count towards a class.
create or replace macro internal.terms_for(parts, wanted) as
list_transform(list_filter(parts, lambda part: part.class = wanted), lambda part: part.term)[:6];
