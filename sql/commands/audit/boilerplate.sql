-- One row per term, or whole line, that runs through some classes and is all but absent from the
-- rest: in 80% of each (a line: 50%), in five documents or more, and in under 1% of the others.
with lines as (
    select distinct
        doc,
        doc_classes.class,
        trim(unnest(string_split(replace(text, chr(13), ''), chr(10)))) as content
    from documents
    inner join doc_classes using (doc)
),

uses as (
    select term as content, class, docs, 0.8 as throughout
    from term_class
    union all
    select content, class, count(*) as docs, 0.5 as throughout
    from lines
    where content != ''
    group by content, class
),

sides as (
    select
        uses.*,
        classes.docs as class_docs,
        uses.docs >= greatest(uses.throughout * classes.docs, 5) as inside
    from uses
    inner join classes on uses.class = classes.class
),

spread as (
    select
        content,
        list(class) filter (inside) as marked,
        sum(docs) filter (inside) / sum(class_docs) filter (inside) as score,
        coalesce(sum(docs) filter (not inside), 0) as stray_docs,
        (select count(*) from documents) - sum(class_docs) filter (inside) as other_docs
    from sides
    where
        content in (
            select marks.content from sides as marks
            where marks.inside
        )
    group by content, throughout
)

select content, array_to_string(list_sort(marked), ', ') as class, max(score) as score
from spread
where stray_docs < 0.01 * other_docs
group by content, marked;
