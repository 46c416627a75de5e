-- Note that each class in $old becomes that in $new, and list its documents as `assigned`.
create or replace temp table assigned as
select
    doc,
    list_distinct(
        list_transform(classes, lambda label: coalesce(($new)[list_position($old, label)], label))
    ) as classes
from internal.labelled
where list_has_any(classes, $old);

insert into relabels by name
select
    unnest($old) as old_class,
    unnest($new) as new_class,
    make_timestamp(epoch_us(now())) as relabelled_at;
