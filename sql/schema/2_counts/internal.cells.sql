-- 2x2 tables of documents, from counts and sizes (see internal.whole.sql).

-- The four cells, from one of them and the margins.
create or replace macro internal.fill_cells(margins_name) as table
    select
        part,
        term,
        class,
        n11,
        term_docs - n11 as n10,
        class_docs - n11 as n01,
        all_docs - term_docs - class_docs + n11 as n00,
        cast(sign(n11 * all_docs - term_docs * class_docs) as integer) as direction
    from query_table(margins_name);

-- One row per term seen in a class. Every term that marks a class is here.
create or replace macro internal.seen_cells(counts_name, sizes_name) as table
    with seen_margins as (
        select
            counts.part,
            counts.term,
            counts.class,
            counts.docs as n11,
            counts.term_docs,
            sizes.docs as class_docs,
            sizes.all_docs
        from query_table(counts_name) as counts
        inner join query_table(sizes_name) as sizes
            on counts.part = sizes.part and counts.class = sizes.class
    )

    select * from internal.fill_cells('seen_margins');

-- One row per term and class: far more rows, wanted only where a term's absence matters.
create or replace macro internal.all_cells(counts_name, sizes_name) as table
    with all_terms as (
        select distinct part, term, term_docs
        from query_table(counts_name)
    ),

    all_margins as (
        select
            all_terms.part,
            all_terms.term,
            sizes.class,
            coalesce(counts.docs, 0) as n11,
            all_terms.term_docs,
            sizes.docs as class_docs,
            sizes.all_docs
        from all_terms
        inner join query_table(sizes_name) as sizes on all_terms.part = sizes.part
        left join query_table(counts_name) as counts
            on
                all_terms.part = counts.part
                and all_terms.term = counts.term
                and sizes.class = counts.class
    )

    select * from internal.fill_cells('all_margins');

-- The cells where a term marks the class (`for`), those where it avoids it (`against`), or `both`.
create or replace macro internal.directed_cells(counts_name, sizes_name, by_direction) as table
    select * from internal.seen_cells(counts_name, sizes_name)
    where by_direction = 'for' and direction = 1
    union all
    select * from internal.all_cells(counts_name, sizes_name)
    where by_direction = 'both' or (by_direction = 'against' and direction = -1);
