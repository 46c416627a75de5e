-- One row per row of a (doc, text) relation, in the order of `doc`, with its answer if it has one.
create or replace macro internal.text_answers(texts_name, rule_name) as table
    with text_input as materialized (
        select given.doc as given_doc, row_number() over (order by given.doc) as doc, given.text
        from query_table(texts_name) as given
    ),

    text_tokens as materialized (
        select * from internal.tokenize('text_input')
    ),

    text_answered as (
        select * from internal.token_answers('text_tokens', rule_name, 1, 1)
    )

    select * from internal.shown('text_input', 'text_answered');
