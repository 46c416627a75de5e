-- From counts to classes: the one chain that every command and macro runs.
--
-- A rule is a row of (trial, k, vote, method): one for a classification, many for a tune. A method
-- gives (doc, class, probability). Whatever comes after that is the same for all of them.

-- How much of a probability a method takes from the neighbours, and which learner gives the rest.
create or replace macro internal.neighbors_part(method) as
case method when 'knn' then 1e0 when 'blend' then 5e-1 else 0e0 end;

create or replace macro internal.learner_of(method) as
case method when 'knn' then null when 'blend' then 'bayes' else method end;

create or replace macro internal.weights_for(rules_name) as table
    select * from internal.class_weights
    where
        learner in (select internal.learner_of(rules.method) from query_table(rules_name) as rules);

-- One row per rule, document and class, in `place` from 1. A document that a method knows nothing
-- of has none. `neighbor_count` is how many neighbours to find: 0 searches for none.
create or replace macro internal.answers(
    counts_name, rules_name, weighting, doc_terms, exact, neighbor_count
) as table
    with answer_vectors as materialized (
        select doc, feature, unit from internal.weigh(counts_name, weighting, doc_terms, false)
    ),

    answer_neighbors as materialized (
        select * from internal.nearest('answer_vectors', neighbor_count, exact)
        where neighbor_count > 0
    ),

    answer_weights as (
        select * from internal.weights_for(rules_name)
    ),

    answer_parts as (
        select
            rules.trial,
            knn.doc,
            knn.class,
            internal.neighbors_part(rules.method) * knn.probability as probability,
            knn.support
        from internal.knn_probabilities('answer_neighbors', rules_name) as knn
        inner join query_table(rules_name) as rules on knn.trial = rules.trial
        where internal.neighbors_part(rules.method) > 0
        union all
        select
            rules.trial,
            margins.doc,
            margins.class,
            (1 - internal.neighbors_part(rules.method)) * margins.probability as probability,
            0e0 as support
        from internal.margin_probabilities('answer_vectors', 'answer_weights') as margins
        inner join query_table(rules_name) as rules
            on margins.learner = internal.learner_of(rules.method)
    ),

    answer_places as (
        select
            trial,
            doc,
            class,
            round(sum(probability), 12) as confidence,
            row_number() over (
                partition by trial, doc
                order by round(sum(probability), 9) desc, round(sum(support), 9) desc, class asc
            ) as place
        from answer_parts
        group by trial, doc, class
    ),

    answer_nearest as (
        select
            query as doc,
            max(similarity) as similarity,
            list({ 'place': place, 'doc': doc, 'class': class, 'similarity': similarity })
                as neighbors
        from answer_neighbors
        group by query
    )

    select answer_places.*, answer_nearest.similarity, answer_nearest.neighbors
    from answer_places
    left join answer_nearest on answer_places.doc = answer_nearest.doc;
