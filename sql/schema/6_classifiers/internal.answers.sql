-- From counts to classes: the one chain that every command and macro runs.
--
-- A rule is a row of (trial, k, vote, method): one for a classification, many for a tune. Its
-- `min_confidence` and `threshold` are for several labels: see internal.deciding.multi.sql.
-- A method gives (doc, class, probability). Whatever comes after that is the same for all of them.

-- How much of a probability a method takes from the neighbours, and which learner gives the rest.
create or replace macro internal.neighbors_part(method) as
case method when 'knn' then 1e0 when 'blend' then 5e-1 else 0e0 end;

create or replace macro internal.learner_of(method) as
case method when 'knn' then null when 'blend' then 'bayes' else method end;

-- A class's place among a document's, from 1. Equal probabilities go by support, then by name.
create or replace macro internal.placed(probabilities_name) as table
    select
        trial,
        doc,
        class,
        round(probability, 12) as confidence,
        row_number() over (
            partition by trial, doc
            order by round(probability, 9) desc, round(support, 9) desc, class asc
        ) as place
    from query_table(probabilities_name);

-- Those rows of a (learner, doc, class, probability) relation that can matter, if so many `places`
-- show. Most of many classes are far below any threshold, and ranking them all would be most of
-- the work. But a neighbour's vote can lift any class.
create or replace macro internal.likely(probabilities_name, neighbors_name, places) as table
    with likely_all as materialized (
        select own.*, own.probability >= 1e-2 or voted.class is not null as is_kept
        from query_table(probabilities_name) as own
        left join (select distinct query, class from query_table(neighbors_name)) as voted
            on own.doc = voted.query and own.class = voted.class
    ),

    likely_rest as (
        select
            *,
            row_number() over (partition by learner, doc order by (-round(probability, 9), class))
                as place
        from likely_all
        where not is_kept
    )

    select learner, doc, class, probability from likely_all
    where is_kept
    union all
    select learner, doc, class, probability from likely_rest
    where place <= places;

-- One row per rule, document and class. A document that a method knows nothing of has none.
-- Only the `learners` listed are run, and a `neighbor_count` of 0 searches for no neighbour.
-- Beyond the first so many `places`, a class that has no chance may be left out.
create or replace macro internal.answers(
    counts_name, leads_name, rules_name, learners,
    weighting, doc_terms, exact, neighbor_count, budget, places
) as table
    with answer_weighed as not materialized (
        select * from query_table(counts_name)
        where neighbor_count > 0 or list_contains(learners, 'bayes')
    ),

    answer_vectors as materialized (
        select doc, feature, unit from internal.weigh('answer_weighed', weighting, doc_terms, false)
    ),

    answer_neighbors as materialized (
        select * from internal.nearest('answer_vectors', neighbor_count, exact, budget)
        where neighbor_count > 0
    ),

    answer_for_bayes as (
        select * from answer_vectors
        where list_contains(learners, 'bayes')
    ),

    answer_for_linear as (
        select * from internal.with_pieces(counts_name, leads_name)
        where list_contains(learners, 'linear')
    ),

    answer_learned as (
        select 'bayes' as learner, * from internal.bayes_probabilities('answer_for_bayes')
        union all
        select 'linear' as learner, * from internal.linear_probabilities('answer_for_linear')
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
            learned.doc,
            learned.class,
            (1 - internal.neighbors_part(rules.method)) * learned.probability as probability,
            0e0 as support
        from internal.likely('answer_learned', 'answer_neighbors', places) as learned
        inner join query_table(rules_name) as rules
            on learned.learner = internal.learner_of(rules.method)
    ),

    answer_sums as (
        select trial, doc, class, sum(probability) as probability, sum(support) as support
        from answer_parts
        group by trial, doc, class
    ),

    answer_places as (
        select * from internal.placed('answer_sums')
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

    select decided.*, answer_nearest.similarity, answer_nearest.neighbors
    from internal.decided('answer_places', rules_name) as decided
    left join answer_nearest on decided.doc = answer_nearest.doc;

-- One row per rule and document of such answers: its best class, and the first so many `ranked`.
-- Those that it gets are the first `chosen`, and are all there.
create or replace macro internal.winners(answers_name, places) as table
    select
        trial,
        doc,
        min_by(class, place) as class,
        min_by(confidence, place) as confidence,
        max(similarity) as similarity,
        count(case when is_chosen then 1 end) as chosen,
        any_value(neighbors) as neighbors,
        list_sort(list({ 'place': place, 'class': class, 'confidence': confidence })) as ranked
    from query_table(answers_name)
    where place <= places or is_chosen
    group by trial, doc;

-- Whether an answer is sure enough to stand.
create or replace macro internal.stands(confidence, similarity, min_confidence, min_similarity) as
confidence >= min_confidence and coalesce(similarity, 0) >= min_similarity;
