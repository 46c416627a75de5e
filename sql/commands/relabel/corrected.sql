-- Note the corrections that change something, and list them as `assigned`.
-- Reads matches (matches.sql).
create or replace temp table assigned as
select distinct doc, name, old_class, classes from matches
where array_to_string(classes, ', ') != old_class;

insert into relabels by name
select
    name,
    old_class,
    array_to_string(classes, ', ') as new_class,
    make_timestamp(epoch_us(now())) as relabelled_at
from assigned
order by doc;
