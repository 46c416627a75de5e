-- The terms that carry a list of tokens to its class. Their contributions add up to the confidence.
create or replace macro explain_class(tokens, k := null, vote := null, method := null) as table
    with explain_counts as (
        select * from internal.token_counts(tokens)
    ),

    explain_rule as (
        select * from internal.rule(k, vote, method)
    ),

    explain_vectors as (
        select * from internal.new_vectors('explain_counts')
    ),

    explain_neighbors as (
        select * from internal.nearest(
            'explain_vectors',
            (select explain_rule.k from explain_rule),
            (select exact from settings)
        )
    ),

    explain_winner as (
        select 1 as doc, class, confidence
        from classify(tokens, k := k, vote := vote, method := method)
    )

    select explain_winner.class, parts.term, parts.contribution
    from
        internal.contributions(
            'explain_vectors', 'explain_neighbors', 'explain_rule', 'explain_winner'
        ) as parts
    cross join explain_winner
    order by parts.contribution desc, parts.term asc;

comment on macro table explain_class is -- noqa: PRS
'The terms that carry a list of tokens to its class.';
