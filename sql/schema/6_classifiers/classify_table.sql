-- classify for each document of a (doc, term, count) table or view, which is passed by name.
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

    -- Counts have no order, so each of a document's commonest terms gives its pieces by itself.
    classify_leads as (
        select doc, [term] as lead
        from classify_counts
        qualify
            row_number() over (partition by doc order by count desc, term asc)
            <= internal.lead_length()
    ),

    classify_rule as (
        select * from internal.rule(k, vote, method)
    ),

    classify_questions as (
        select distinct given_doc, number as doc from classify_input
    ),

    classify_answers as (
        select *
        from internal.stored_answers('classify_counts', 'classify_leads', 'classify_rule', 1, 1)
    )

    select * from internal.shown('classify_questions', 'classify_answers');

comment on macro table classify_table is -- noqa: PRS
'The class of each document of a (doc, term, count) table.';
