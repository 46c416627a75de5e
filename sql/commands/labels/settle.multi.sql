-- The staged documents, with each class in $found spelt as in $wanted, and with `classes` and
-- `class` as in internal.labelled. If $joining, the rows of one id become one document or, where no
-- id repeats, those of one text do. The first of them that has a text stands for them all.
-- Reads memory.new_documents (load/staging.sql).
with ids as (
    select count(*) > count(distinct name) as repeat from memory.new_documents
    where keyed
),

keyed_rows as (
    select
        own.doc,
        coalesce(own.text = '', false) as is_empty,
        coalesce(own.classes, case when own.class is not null then [own.class] end) as classes,
        case
            when $joining and own.keyed and ids.repeat then concat('id ', own.name)
            when $joining and own.text != '' then concat('text ', md5(own.text))
            else concat('row ', own.doc)
        end as key
    from memory.new_documents as own
    cross join ids
),

joined as (
    select
        coalesce(min(case when not is_empty then doc end), min(doc)) as doc,
        count(classes) > 0 as is_labelled,
        flatten(list(coalesce(classes, []))) as classes
    from keyed_rows
    group by key
),

lists as (
    select
        doc,
        list_sort(list_distinct(list_transform(
            classes,
            lambda label: coalesce(
                ($wanted)[nullif(cast(array_position($found, label) as integer), 0)], label
            )
        ))) as classes,
        is_labelled
    from joined
)

select
    own.doc,
    own.name,
    case when lists.is_labelled then array_to_string(lists.classes, ', ') end as class,
    case when lists.is_labelled then lists.classes end as classes,
    own.text,
    own.meta,
    own.table_file,
    own.keyed
from memory.new_documents as own
inner join lists on own.doc = lists.doc
order by own.doc;
