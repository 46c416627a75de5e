-- The method `linear`: a support vector machine for each class, over terms and their pieces.

-- From the product of a document's inputs and a class's weights, and the inputs' length. It is
-- rounded, so that the order of a parallel sum cannot break a tie.
create or replace macro internal.linear_margin(product, input_length, its_intercept) as
round(its_intercept + product / input_length, 9);

-- The value of one class, among those of its block.
create or replace macro internal.in_slot(slot, c1, c2, c3, c4, c5, c6, c7, c8) as
case slot
    when 1 then c1 when 2 then c2 when 3 then c3 when 4 then c4
    when 5 then c5 when 6 then c6 when 7 then c7 when 8 then c8
end;

-- One row per class and document of a (doc, feature, input) relation.
create or replace macro internal.linear_margins(inputs_name) as table
    select
        sums.doc,
        slots.class,
        slots.temperature,
        slots.shift,
        slots.steepening,
        internal.linear_margin(
            internal.in_slot(slots.slot, m1, m2, m3, m4, m5, m6, m7, m8),
            sums.length,
            slots.intercept
        ) as margin
    from internal.products(inputs_name) as sums
    inner join internal.linear_fit as slots on sums.block = slots.block;

create or replace macro internal.linear_probabilities(counts_name) as table
    with margin_inputs as (
        select * from internal.linear_inputs(counts_name)
    ),

    linear_scores as (
        select doc, class, internal.calibrated(margin, temperature, shift, steepening) as score
        from internal.linear_margins('margin_inputs')
    )

    select * from internal.link('linear_scores');
