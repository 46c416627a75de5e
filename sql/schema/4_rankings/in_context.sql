-- Passages around a term, from the documents of each class that use it most.
create or replace macro in_context(word, per_class := 3, width := 30) as table
    with context_uses as (
        select
            doc,
            class,
            row_number() over (partition by class order by count desc, doc asc) as place
        from term_doc
        where term = word
    )

    select
        context_uses.class, documents.name, internal.passage(documents.text, word, width) as passage
    from documents
    inner join context_uses on documents.doc = context_uses.doc
    where context_uses.place <= per_class and documents.text is not null
    order by context_uses.class, context_uses.place;

comment on macro table in_context is -- noqa: PRS
'Passages around a term, a few from each class.';
