-- The k training documents nearest to a list of tokens.
create or replace macro neighbors(tokens, k) as table
    with neighbors_tokens as (
        select 1 as doc, cast(tokens as varchar[]) as words
    ),

    neighbors_counts as (
        select * from internal.token_counts('neighbors_tokens')
    ),

    neighbors_vectors as (
        select * from internal.new_vectors('neighbors_counts')
    )

    select found.doc, documents.name, found.class, found.similarity
    from
        internal.nearest(
            'neighbors_vectors', k, (select exact from settings), internal.stored_budget(k)
        ) as found
    inner join documents on found.doc = documents.doc
    order by found.place;

comment on macro table neighbors is -- noqa: PRS
'The k training documents nearest to a list of tokens.';
