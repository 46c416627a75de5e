-- classify for the raw texts of a (doc, text) table or view, which is passed by name.
-- internal.tokenize.sql says how they are cut.
create or replace macro classify_texts(table_name, k := null, vote := null, method := null) as table
    with texts_rule as (
        select * from internal.rule(k, vote, method)
    )

    select * from internal.text_answers(table_name, 'texts_rule');

comment on macro table classify_texts is -- noqa: PRS
'The class of each document of a (doc, text) table.';
