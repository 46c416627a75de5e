-- One row per query and feature: its part of the winning class's share. The parts add up to it.
-- A neighbour's vote is split by the products that make up its cosine. A Bayes or linear share is
-- split by how far each feature lifts the winner's margin above that of the average class.
create or replace macro internal.contributions(
    vectors_name, neighbors_name, rules_name, winners_name
) as table
    with why_ballots as (
        select
            query,
            doc,
            class,
            part_of_vote * ballot / sum(ballot) over (partition by query) / similarity as rate
        from internal.ballots(neighbors_name, rules_name)
    ),

    why_neighbors as (
        select
            why_ballots.query, own.feature, sum(why_ballots.rate * own.unit * postings.unit) as part
        from why_ballots
        inner join query_table(winners_name) as winners
            on why_ballots.query = winners.doc and why_ballots.class = winners.class
        inner join internal.postings as postings on why_ballots.doc = postings.doc
        inner join query_table(vectors_name) as own
            on why_ballots.query = own.doc and postings.feature = own.feature
        group by why_ballots.query, own.feature
    ),

    why_inputs as (
        select doc, feature, unit, unnest([feature, 0]) as weight_row
        from query_table(vectors_name)
    ),

    why_lifts as (
        select
            own.doc as query,
            own.feature,
            own.unit,
            winners.confidence,
            own.unit * sum(
                weights.weight
                * (cast(weights.class = winners.class as integer) - 1 / corpus.class_count)
            ) as lift
        from why_inputs as own
        inner join query_table(winners_name) as winners on own.doc = winners.doc
        inner join internal.class_weights as weights on own.weight_row = weights.feature
        inner join
            query_table(rules_name) as rules
            on weights.learner = internal.learner_of(rules.method)
        cross join (select count(*) as class_count from classes) as corpus
        group by own.doc, own.feature, own.unit, winners.confidence
    ),

    why_parts as (
        select query, feature, part
        from why_neighbors
        union all
        select
            why_lifts.query,
            why_lifts.feature,
            (why_lifts.confidence - coalesce(voted.part, 0)) * case
                when
                    sum(why_lifts.lift) over by_query > 1e-6
                    then why_lifts.lift / sum(why_lifts.lift) over by_query
                else why_lifts.unit * why_lifts.unit
            end as part
        from why_lifts
        left join (
            select query, sum(part) as part from why_neighbors
            group by query
        ) as voted on why_lifts.query = voted.query
        window by_query as (partition by why_lifts.query)
    )

    select why_parts.query, features.term, sum(why_parts.part) as contribution
    from why_parts
    inner join features on why_parts.feature = features.rank
    group by why_parts.query, features.term
    having sum(why_parts.part) != 0;
