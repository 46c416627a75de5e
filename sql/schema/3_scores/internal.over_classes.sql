-- How a per-class score becomes a whole-term one: `_max` and `_avg`, with no term x class join.
--
-- Where a class lacks a term, its table depends only on the term's document count. So a "blank",
-- a row with a NULL term, stands for a term that every class lacks, one per document count. A
-- term's average starts from its blank's, and each class that has the term corrects it: the class's
-- weight is added for the real table and taken off for the empty one.
create or replace macro internal.average_cells(counts_name, sizes_name) as table
    with average_counts as (
        select part, term, class, docs, term_docs
        from query_table(counts_name)
        union all
        select part, term, class, 0 as docs, term_docs
        from query_table(counts_name)
        union all
        select frequencies.part, null as term, sizes.class, 0 as docs, frequencies.term_docs
        from (select distinct part, term_docs from query_table(counts_name)) as frequencies
        inner join query_table(sizes_name) as sizes on frequencies.part = sizes.part
    )

    select
        *,
        n11 + n10 as term_docs,
        case when n11 = 0 and term is not null then -n01 else n11 + n01 end as class_weight
    from internal.seen_cells('average_counts', sizes_name)
    -- A term too common for a class to lack has no empty table there.
    where n00 >= 0;

-- The highest score over the classes that a term marks, else 0.
create or replace macro internal.class_max(score, marking) as
coalesce(max(case when marking = 1 then score end), 0e0);

-- The average by class size. Classes where the score is undefined are left out.
create or replace macro internal.class_avg(score, class_weight) as
internal.stable_sum(score * class_weight)
/ nullif(sum(case when score is not null then class_weight end), 0);
