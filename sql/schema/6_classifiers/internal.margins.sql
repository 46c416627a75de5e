-- The methods `bayes` and `linear`: a class's margin is a weighted sum of a vector's features.
-- Their weights are (learner, feature, class, weight) rows, as in internal.class_weights.

-- The softmax of the margins, for each vector that has a feature with a weight of its own.
create or replace macro internal.margin_probabilities(vectors_name, weights_name) as table
    with margin_inputs as (
        select doc, feature, unit
        from query_table(vectors_name)
        union all
        select doc, 0 as feature, sum(unit) as unit
        from query_table(vectors_name)
        group by doc
    ),

    margin_sums as (
        select
            weights.learner,
            margin_inputs.doc,
            weights.class,
            sum(margin_inputs.unit * weights.weight) as margin,
            max(weights.feature) as known
        from margin_inputs
        inner join query_table(weights_name) as weights on margin_inputs.feature = weights.feature
        group by weights.learner, margin_inputs.doc, weights.class
    ),

    margin_odds as (
        select
            *,
            exp(margin - max(margin) over (partition by learner, doc)) as odds,
            max(known) over (partition by learner, doc) > 0 as any_known
        from margin_sums
    )

    select learner, doc, class, odds / sum(odds) over (partition by learner, doc) as probability
    from margin_odds
    where any_known;

-- How far each feature lifts the winner's margin above that of the average class, as a share.
create or replace macro internal.margin_reasons(vectors_name, weights_name, winners_name) as table
    with lift_inputs as (
        select doc, feature, unit, unnest([feature, 0]) as weight_row
        from query_table(vectors_name)
    ),

    lifts as (
        select
            own.doc,
            own.feature,
            own.unit,
            own.unit * sum(
                weights.weight
                * (cast(weights.class = winners.class as integer) - 1 / corpus.class_count)
            ) as lift
        from lift_inputs as own
        inner join query_table(winners_name) as winners on own.doc = winners.doc
        inner join query_table(weights_name) as weights on own.weight_row = weights.feature
        cross join (select count(*) as class_count from classes) as corpus
        group by own.doc, own.feature, own.unit
    )

    select
        doc,
        feature,
        case
            when sum(lift) over by_doc > 1e-6 then lift / sum(lift) over by_doc else unit * unit
        end as share
    from lifts
    window by_doc as (partition by doc);
