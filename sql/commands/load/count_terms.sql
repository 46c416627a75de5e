-- One row per term in a document, from a tokenizer's output (see internal.tokenized.sql).
-- Reads batch, which Python offers.
with lists as (
    select doc, string_split(replace(tokens, chr(1), chr(10)), chr(10)) as terms
    from batch
),

words as (
    select doc, unnest(terms) as term from lists
)

select doc, term, cast(count(*) as integer) as count
from words
where term != ''
group by doc, term;
