-- One row per piece of one of some $documents.
with own as (
    select doc, tokens from internal.tokenized
    where doc in (select wanted.doc from query_table($documents) as wanted) and tokens is not null
),

-- Stored, these few rows are shared among the threads.
leads as materialized (
    select * from internal.leads('own')
)

select doc, term, cast(count as integer) as count from internal.pieces('leads');
