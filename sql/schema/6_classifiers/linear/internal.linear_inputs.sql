-- What a feature weighs in a document, before the vector is scaled to length 1.
create or replace macro internal.linear_input(occurrences, its_factor) as
(1 + ln(occurrences)) * its_factor;

-- One row per known feature of a document, from its terms and pieces as (doc, term, count).
create or replace macro internal.linear_inputs(counts_name) as table
    select
        counts.doc,
        counts.term,
        known.feature,
        internal.linear_input(counts.count, known.factor) as input
    from query_table(counts_name) as counts
    inner join internal.linear_features as known on counts.term = known.term;

-- One row per document and block of classes that has weights for it: the product of those inputs
-- and each class's weights, and the length of the inputs that took part.
create or replace macro internal.block_products(inputs_name) as table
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
    from query_table(inputs_name) as inputs
    inner join internal.linear_weights as weights on inputs.feature = weights.feature
    group by inputs.doc, weights.block;
