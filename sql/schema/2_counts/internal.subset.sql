-- The counts and sizes (see internal.whole.sql) of a subset: a part for each value of a `meta`
-- column, and only the listed classes. Either argument may be NULL.
create or replace macro internal.subset_counts(by_column, only_classes) as table
    with subset_seen as (
        select '' as part, term, class, docs
        from term_class
        where by_column is null
        union all
        select documents.meta[by_column] as part, term_doc.term, term_doc.class, count(*) as docs
        from term_doc
        inner join documents on term_doc.doc = documents.doc
        where by_column is not null and documents.meta[by_column] is not null
        group by part, term_doc.term, term_doc.class
    )

    select
        part,
        term,
        class,
        docs,
        cast(sum(docs) over (partition by part, term) as bigint) as term_docs
    from subset_seen
    where only_classes is null or list_contains(only_classes, class);

create or replace macro internal.subset_sizes(by_column, only_classes) as table
    with subset_classes as (
        select
            case when by_column is null then '' else meta[by_column] end as part,
            class,
            count(*) as docs
        from documents
        where only_classes is null or list_contains(only_classes, class)
        group by part, class
    )

    select part, class, docs, cast(sum(docs) over (partition by part) as bigint) as all_docs
    from subset_classes
    where part is not null;
