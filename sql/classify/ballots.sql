-- A rule is a row of (trial, k, vote, method): one for a classification, many for a tune.

-- How much of the vote a method gives to the neighbours, and which learner has the rest.
create or replace macro internal.neighbors_part(method) as
case method when 'knn' then 1e0 when 'blend' then 5e-1 else 0e0 end;

create or replace macro internal.learner_of(method) as
case method when 'knn' then null when 'blend' then 'bayes' else method end;

-- One row per rule, query and voting neighbour, with the weight of its vote.
create or replace macro internal.ballots(neighbors_name, rules_name) as table
    select
        rules.trial,
        internal.neighbors_part(rules.method) as part_of_vote,
        voters.query,
        voters.doc,
        voters.class,
        voters.similarity,
        case rules.vote
            when 'balanced' then voters.similarity / sqrt(classes.docs)
            when 'similarity' then voters.similarity
            when 'majority' then 1e0
        end as ballot
    from query_table(neighbors_name) as voters
    inner join classes on voters.class = classes.class
    cross join query_table(rules_name) as rules
    where voters.place <= rules.k;
