-- Passages around a word, from the documents of each class that a (doc, class, count) relation says
-- use it most.
create or replace macro internal.passages_of(uses_name, word, per_class, width) as table
    with passage_uses as (
        select
            uses.doc,
            uses.class,
            row_number() over (partition by uses.class order by uses.count desc, uses.doc asc)
                as place
        from query_table(uses_name) as uses
    )

    select
        passage_uses.class,
        documents.name,
        internal.one_line(
            array_to_string(internal.passage(documents.text, tokenized.tokens, word, width), '')
        ) as passage
    from documents
    inner join passage_uses on documents.doc = passage_uses.doc
    left join internal.tokenized as tokenized on documents.doc = tokenized.doc
    where passage_uses.place <= per_class and documents.text is not null
    order by passage_uses.class, passage_uses.place;

create or replace macro in_context(word, per_class := 3, width := 30) as table
    with context_uses as (
        select doc, class, count from term_doc
        where term = word
    )

    select * from internal.passages_of('context_uses', word, per_class, width);

comment on macro table in_context is -- noqa: PRS
'Passages around a term, a few from each class.';
