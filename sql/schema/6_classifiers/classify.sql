-- The class of a list of tokens: always one row, with a NULL class if nothing in it is known.
-- The chain is internal.answers.sql, and the cosine behind `similarity` is internal.nearest.sql.
create or replace macro classify(tokens, k := null, vote := null, method := null) as table
    with classify_counts as (
        select * from internal.token_counts(tokens)
    ),

    classify_rule as (
        select * from internal.rule(k, vote, method)
    )

    select answers.class, answers.confidence, answers.similarity
    from classify_rule
    left join internal.stored_answers('classify_counts', 'classify_rule') as answers
        on classify_rule.trial = answers.trial and answers.place = 1;

comment on macro table classify is -- noqa: PRS
'The class of a list of tokens.';
