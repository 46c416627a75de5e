-- The subset has every document with one of the listed classes. One that has two counts in both.
create or replace macro internal.subset_counts(by_column, only_classes) as table
    with counted_members as (
        select * from internal.subset_members(by_column, only_classes)
    )

    select * from internal.counts_of('internal.term_counts', 'counted_members')
    where only_classes is null or list_contains(only_classes, class);

create or replace macro internal.subset_sizes(by_column, only_classes) as table
    with sized_members as (
        select * from internal.subset_members(by_column, only_classes)
    )

    select * from internal.sizes_of('sized_members')
    where only_classes is null or list_contains(only_classes, class);
