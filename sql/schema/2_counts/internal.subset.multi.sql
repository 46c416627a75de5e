-- The subset has every document with one of the listed classes. One that has two counts in both.
create or replace macro internal.subset_members(by_column, only_classes) as table
    select doc, case when by_column is null then '' else meta[by_column] end as part
    from documents
    where
        (by_column is null or meta[by_column] is not null)
        and (only_classes is null or doc in (
            select own.doc from doc_classes as own
            where list_contains(only_classes, own.class)
        ));

create or replace macro internal.subset_counts(by_column, only_classes) as table
    with counted_members as (
        select * from internal.subset_members(by_column, only_classes)
    )

    select * from internal.counts_of('counted_members')
    where only_classes is null or list_contains(only_classes, class);

create or replace macro internal.subset_sizes(by_column, only_classes) as table
    with sized_members as (
        select * from internal.subset_members(by_column, only_classes)
    )

    select * from internal.sizes_of('sized_members')
    where only_classes is null or list_contains(only_classes, class);
