-- The first words of the documents numbered $first to $last, if their $pieces are wanted. Stored,
-- these few rows are shared among the threads. $tokens is a table like internal.tokenized.
with batch_tokens as (
    select doc, tokens from query_table($tokens)
    where $pieces and doc between $first and $last
)

select * from internal.leads('batch_tokens');
