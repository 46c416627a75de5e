-- One row per rule, query and class with a share of the vote.
create or replace macro internal.votes(vectors_name, neighbors_name, rules_name) as table
    with vote_tallies as (
        select trial, part_of_vote, query, class, sum(ballot) as ballots, sum(similarity) as support
        from internal.ballots(neighbors_name, rules_name)
        group by trial, part_of_vote, query, class
    ),

    vote_weights as (
        select * from internal.class_weights
        where
            learner in (
                select internal.learner_of(rules.method) from query_table(rules_name) as rules
            )
    ),

    vote_parts as (
        select
            trial,
            query,
            class,
            part_of_vote * ballots / sum(ballots) over (partition by trial, query) as share,
            support
        from vote_tallies
        union all
        select
            rules.trial,
            shares.doc as query,
            shares.class,
            (1 - internal.neighbors_part(rules.method)) * shares.share as share,
            0e0 as support
        from internal.class_shares(vectors_name, 'vote_weights') as shares
        inner join
            query_table(rules_name) as rules
            on shares.learner = internal.learner_of(rules.method)
    )

    select trial, query, class, round(sum(share), 12) as share, round(sum(support), 9) as support
    from vote_parts
    group by trial, query, class;
