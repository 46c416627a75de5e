-- The terms that carry a list of tokens to each class it gets. They add up to its confidence.
create or replace macro explain_class(tokens, k := null, vote := null, method := null) as table
    with explain_tokens as (
        select 1 as doc, cast(tokens as varchar[]) as words
    ),

    explain_counts as (
        select * from internal.token_counts('explain_tokens')
    ),

    explain_leads as (
        select * from internal.token_leads('explain_tokens')
    ),

    explain_rule as (
        select * from internal.rule(k, vote, method)
    ),

    explain_winners as materialized (
        select *
        from internal.stored_answers('explain_counts', 'explain_leads', 'explain_rule', 0, 1)
        where is_chosen
    )

    select reasons.class, reasons.term, reasons.contribution
    from
        internal.reasons(
            'explain_counts',
            'explain_leads',
            'explain_rule',
            'explain_winners',
            (select weighting from settings),
            (select doc_terms from settings)
        ) as reasons
    inner join explain_winners on reasons.class = explain_winners.class
    order by explain_winners.place asc, reasons.contribution desc, reasons.term asc;

comment on macro table explain_class is -- noqa: PRS
'The terms that carry a list of tokens to its class.';
