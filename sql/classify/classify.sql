-- One row per document of a (doc, term, count) table or view, which is passed by name.
-- A document with no neighbour gets a NULL class.
create or replace macro classify_table(table_name, k := null, vote := null, method := null) as table
    with classify_input as (
        select
            doc as given_doc, dense_rank() over (order by doc) as number, term, sum(count) as count
        from query_table(table_name)
        group by doc, term
    ),

    classify_counts as (
        select number as doc, term, count
        from classify_input
        where count > 0
    ),

    classify_rule as (
        select * from internal.rule(k, vote, method)
    ),

    classify_vectors as (
        select * from internal.new_vectors('classify_counts')
    ),

    classify_neighbors as (
        select * from internal.nearest(
            'classify_vectors',
            (select classify_rule.k from classify_rule),
            (select exact from settings)
        )
    ),

    classify_votes as (
        select * from internal.votes('classify_vectors', 'classify_neighbors', 'classify_rule')
    )

    select asked.given_doc as doc, winners.class, winners.confidence, winners.similarity
    from (select distinct given_doc, number from classify_input) as asked
    left join
        internal.winners('classify_votes', 'classify_neighbors') as winners
        on asked.number = winners.doc
    order by asked.number;

-- The same for one list of tokens: always one row.
create or replace macro classify(tokens, k := null, vote := null, method := null) as table
    with classify_tokens as (
        select * from internal.token_counts(coalesce(nullif(cast(tokens as varchar[]), []), ['']))
    )

    select class, confidence, similarity
    from classify_table('classify_tokens', k := k, vote := vote, method := method);

comment on macro table classify_table is -- noqa: PRS
'The class of each document of a (doc, term, count) table.';
comment on macro table classify is -- noqa: PRS
'The class of a list of tokens.';
