-- One row per class, the likeliest first, for a list of tokens. None if nothing in it is known.
create or replace macro class_probabilities(
    tokens, k := null, vote := null, method := null
) as table
    with probable_tokens as (
        select 1 as doc, cast(tokens as varchar[]) as words
    ),

    probable_rule as (
        select * from internal.rule(k, vote, method)
    ),

    probable_answers as (
        select * from internal.token_answers('probable_tokens', 'probable_rule', 0, 2147483647)
    )

    select classes.class, coalesce(answers.confidence, 0e0) as probability
    from classes
    left join probable_answers as answers on classes.class = answers.class
    qualify count(answers.place) over () > 0
    order by answers.place asc nulls last, classes.class asc;

comment on macro table class_probabilities is -- noqa: PRS
'Each class''s probability for a list of tokens.';
