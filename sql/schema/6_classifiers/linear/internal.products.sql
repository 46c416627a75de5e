-- One row per document and block of classes: the product of the document's inputs and each class's
-- weights, and the inputs' length. A block has no row for a feature whose weights are all 0.
create or replace macro internal.products(inputs_name) as table
    with product_lengths as (
        select doc, sqrt(sum(input * input)) as length
        from query_table(inputs_name)
        group by doc
    ),

    product_sums as (
        select
            inputs.doc,
            weights.block,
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
        group by inputs.doc, weights.block
    )

    select
        lengths.doc,
        blocks.block,
        lengths.length,
        coalesce(found.m1, 0) as m1,
        coalesce(found.m2, 0) as m2,
        coalesce(found.m3, 0) as m3,
        coalesce(found.m4, 0) as m4,
        coalesce(found.m5, 0) as m5,
        coalesce(found.m6, 0) as m6,
        coalesce(found.m7, 0) as m7,
        coalesce(found.m8, 0) as m8
    from product_lengths as lengths
    cross join (select distinct block from internal.linear_fit) as blocks
    left join product_sums as found on lengths.doc = found.doc and blocks.block = found.block;
