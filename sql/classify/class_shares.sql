-- One row per learner, vector and class: the softmax of the margins under (learner, feature, class,
-- weight) rows such as internal.class_weights.
create or replace macro internal.class_shares(vectors_name, weights_name) as table
    with share_inputs as (
        select doc, feature, unit
        from query_table(vectors_name)
        union all
        select doc, 0 as feature, sum(unit) as unit
        from query_table(vectors_name)
        group by doc
    ),

    share_margins as (
        select
            weights.learner,
            share_inputs.doc,
            weights.class,
            sum(share_inputs.unit * weights.weight) as margin
        from share_inputs
        inner join query_table(weights_name) as weights on share_inputs.feature = weights.feature
        group by weights.learner, share_inputs.doc, weights.class
    ),

    share_odds as (
        select
            learner, doc, class, exp(margin - max(margin) over (partition by learner, doc)) as odds
        from share_margins
    )

    select learner, doc, class, odds / sum(odds) over (partition by learner, doc) as share
    from share_odds;
