-- LIBSVM's multi-label form has the numbers of a document's classes, with commas between them.
with numbers as (
    select class, row_number() over (order by class) - 1 as number from classes
),

labels as (
    select doc_classes.doc, string_agg(numbers.number, ',' order by numbers.number) as label
    from doc_classes
    inner join numbers on doc_classes.class = numbers.class
    group by doc_classes.doc
)

select
    row_number() over (order by own.doc) as place,
    own.name,
    own.classes,
    coalesce(labels.label, '') as label
from internal.labelled as own
left join labels on own.doc = labels.doc
order by own.doc;
