-- One row per piece of those $documents that are numbered $first to $last, if $pieces are wanted.
with own as (
    select doc, tokens from internal.tokenized
    where
        $pieces
        and doc between $first and $last
        and doc in (select wanted.doc from query_table($documents) as wanted)
        and tokens is not null
),

-- Stored, these few rows are shared among the threads.
leads as materialized (
    select * from internal.leads('own')
)

select doc, term, cast(count as integer) as count from internal.pieces('leads');
