-- The method `knn`: the nearest documents (see internal.nearest.sql) vote.

-- One row per rule, document, voting neighbour and class of that, with its share of the vote.
create or replace macro internal.neighbor_votes(neighbors_name, rules_name) as table
    with cast_votes as (
        select
            rules.trial,
            voters.query as doc,
            voters.doc as neighbor,
            voters.class,
            voters.similarity,
            rules.vote,
            case rules.vote
                when 'cubed' then power(voters.similarity, 3)
                when 'majority' then 1e0
                else voters.similarity
            end as weight
        from query_table(neighbors_name) as voters
        cross join query_table(rules_name) as rules
        where voters.place <= rules.k
    )

    select * from internal.shares('cast_votes');

-- `support`, the summed similarity, settles equal votes.
create or replace macro internal.knn_probabilities(neighbors_name, rules_name) as table
    select trial, doc, class, sum(share) as probability, sum(similarity) as support
    from internal.neighbor_votes(neighbors_name, rules_name)
    group by trial, doc, class;

-- Each vote for a winner is split by the products that make up its cosine.
create or replace macro internal.knn_reasons(
    vectors_name, neighbors_name, rules_name, winners_name
) as table
    select
        votes.doc,
        votes.class,
        features.term,
        sum(votes.share / votes.similarity * own.unit * postings.unit) as share
    from internal.neighbor_votes(neighbors_name, rules_name) as votes
    inner join query_table(winners_name) as winners
        on votes.doc = winners.doc and votes.class = winners.class
    inner join internal.postings as postings on votes.neighbor = postings.doc
    inner join query_table(vectors_name) as own
        on votes.doc = own.doc and postings.feature = own.feature
    inner join features on own.feature = features.rank
    group by votes.doc, votes.class, features.term;
