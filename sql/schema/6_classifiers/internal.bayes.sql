-- The method `bayes`: a class's score is a sum over a vector's features, by internal.bayes_weights.

-- One row per class and vector that has a feature with a weight of its own.
create or replace macro internal.bayes_probabilities(vectors_name) as table
    with bayes_inputs as (
        select doc, feature, unit
        from query_table(vectors_name)
        union all
        select doc, 0 as feature, sum(unit) as unit
        from query_table(vectors_name)
        group by doc
    ),

    bayes_sums as (
        select
            inputs.doc,
            weights.class,
            sum(inputs.unit * weights.weight) as score,
            max(max(weights.feature)) over (partition by inputs.doc) > 0 as any_known
        from bayes_inputs as inputs
        inner join internal.bayes_weights as weights on inputs.feature = weights.feature
        group by inputs.doc, weights.class
    ),

    bayes_scores as (
        select * from bayes_sums
        where any_known
    )

    select * from internal.softmax('bayes_scores');

-- How far each feature lifts the winner's score above that of the average class.
create or replace macro internal.bayes_lifts(vectors_name, winners_name) as table
    with lift_inputs as (
        select doc, feature, unit, unnest([feature, 0]) as weight_row
        from query_table(vectors_name)
    )

    select
        own.doc,
        winners.class,
        features.term,
        own.unit as input,
        own.unit * sum(
            weights.weight
            * (cast(weights.class = winners.class as integer) - 1 / corpus.class_count)
        ) as lift
    from lift_inputs as own
    inner join query_table(winners_name) as winners on own.doc = winners.doc
    inner join internal.bayes_weights as weights on own.weight_row = weights.feature
    inner join features on own.feature = features.rank
    cross join (select count(*) as class_count from classes) as corpus
    group by own.doc, winners.class, features.term, own.unit;
