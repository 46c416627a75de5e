-- What it takes to average a score over all classes with no term x class cross join.
-- Where a class lacks a term, the table depends only on the term's document count. So rows with a
-- NULL term give the average for a term that every class lacks, one set per document count, and
-- each seen cell corrects it: its share is added for the real table and taken off for the blank.
create or replace macro internal.average_cells(counts_name, sizes_name) as table
    with average_rows as (
        select part, term, class, docs as n11, term_docs
        from query_table(counts_name)
        union all
        select part, term, class, 0 as n11, term_docs
        from query_table(counts_name)
        union all
        select frequencies.part, null as term, sizes.class, 0 as n11, frequencies.term_docs
        from (select distinct part, term_docs from query_table(counts_name)) as frequencies
        inner join query_table(sizes_name) as sizes on frequencies.part = sizes.part
    ),

    average_counts as (
        select part, term, class, n11 as docs, term_docs
        from average_rows
    )

    select
        *,
        n11 + n10 as term_docs,
        case when n11 = 0 and term is not null then -n01 else n11 + n01 end as class_weight
    from internal.seen_cells('average_counts', sizes_name)
    -- A term too common for a class to lack has no blank table there.
    where n00 >= 0;
