-- The terms that carry a list of tokens to its class. Their contributions add up to the confidence.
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

    explain_winner as materialized (
        select * from internal.stored_answers('explain_counts', 'explain_leads', 'explain_rule', 0)
        where place = 1
    )

    select explain_winner.class, reasons.term, reasons.contribution
    from
        internal.reasons(
            'explain_counts',
            'explain_leads',
            'explain_rule',
            'explain_winner',
            (select weighting from settings),
            (select doc_terms from settings)
        ) as reasons
    cross join explain_winner
    order by reasons.contribution desc, reasons.term asc;

comment on macro table explain_class is -- noqa: PRS
'The terms that carry a list of tokens to its class.';
