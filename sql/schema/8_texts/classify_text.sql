-- classify for one raw text: always one row. internal.tokenize.sql says how it is cut.
create or replace macro classify_text(
    raw_text, k := null, vote := null, method := null) as table
    with one_text (doc, text) as (
        select 1, cast(raw_text as varchar)
    ),

    text_rule as (
        select * from internal.rule(k, vote, method)
    )

    select * exclude (doc) from internal.text_answers('one_text', 'text_rule');

comment on macro table classify_text is -- noqa: PRS
'The class of a raw text.';
