-- The class of a list of tokens: always one row, with a NULL class if nothing in it is known.
-- The chain is internal.answers.sql, and the cosine behind `similarity` is internal.nearest.sql.
create or replace macro classify(tokens, k := null, vote := null, method := null) as table
    with classify_tokens as (
        select 1 as doc, 1 as given_doc, cast(tokens as varchar[]) as words
    ),

    classify_rule as (
        select * from internal.rule(k, vote, method)
    ),

    classify_answers as (
        select * from internal.token_answers('classify_tokens', 'classify_rule', 1, 1)
    )

    select * exclude (doc) from internal.shown('classify_tokens', 'classify_answers');

comment on macro table classify is -- noqa: PRS
'The class of a list of tokens.';
