-- The method `linear`: a support vector machine for each class, over terms and their pieces.
-- The model comes by name too: rows of internal.linear_features, linear_weights and linear_fit.

-- What a feature weighs in a document, before the vector is scaled to length 1.
create or replace macro internal.linear_input(occurrences, its_factor) as
(1 + ln(occurrences)) * its_factor;

-- From the product of a document's inputs and a class's weights, and the inputs' length. It is
-- rounded, so that the order of a parallel sum cannot break a tie.
create or replace macro internal.linear_margin(product, input_length, its_intercept) as
round(its_intercept + product / input_length, 9);

-- One row per known feature of a document, from its terms and pieces as (doc, term, count).
create or replace macro internal.linear_inputs(counts_name, features_name) as table
    select
        counts.doc,
        counts.term,
        known.feature,
        internal.linear_input(counts.count, known.factor) as input
    from query_table(counts_name) as counts
    inner join query_table(features_name) as known on counts.term = known.term;

-- The value of one class, among those of its block.
create or replace macro internal.in_slot(slot, c1, c2, c3, c4, c5, c6, c7, c8) as
case slot
    when 1 then c1 when 2 then c2 when 3 then c3 when 4 then c4
    when 5 then c5 when 6 then c6 when 7 then c7 when 8 then c8
end;

-- One row per class and document that has a known feature.
create or replace macro internal.linear_margins(
    counts_name, features_name, weights_name, fit_name
) as table
    with margin_sums as (
        select
            inputs.doc,
            weights.block,
            sqrt(sum(inputs.input * inputs.input)) as length,
            sum(inputs.input * weights.w1) as m1,
            sum(inputs.input * weights.w2) as m2,
            sum(inputs.input * weights.w3) as m3,
            sum(inputs.input * weights.w4) as m4,
            sum(inputs.input * weights.w5) as m5,
            sum(inputs.input * weights.w6) as m6,
            sum(inputs.input * weights.w7) as m7,
            sum(inputs.input * weights.w8) as m8
        from internal.linear_inputs(counts_name, features_name) as inputs
        inner join query_table(weights_name) as weights on inputs.feature = weights.feature
        group by inputs.doc, weights.block
    )

    select
        sums.doc,
        slots.class,
        slots.temperature,
        internal.linear_margin(
            internal.in_slot(slots.slot, m1, m2, m3, m4, m5, m6, m7, m8),
            sums.length,
            slots.intercept
        ) as margin
    from margin_sums as sums
    inner join query_table(fit_name) as slots on sums.block = slots.block;

create or replace macro internal.linear_probabilities(
    counts_name, features_name, weights_name, fit_name
) as table
    with linear_scores as (
        select doc, class, margin / temperature as score
        from internal.linear_margins(counts_name, features_name, weights_name, fit_name)
    )

    select * from internal.softmax('linear_scores');
