-- A block has no row for a feature that none of its classes' documents hold. Those weights are 0.
create or replace macro internal.products(inputs_name) as table
    with product_lengths as (
        select doc, sqrt(sum(input * input)) as length
        from query_table(inputs_name)
        group by doc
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
    left join internal.block_products(inputs_name) as found
        on lengths.doc = found.doc and blocks.block = found.block;
