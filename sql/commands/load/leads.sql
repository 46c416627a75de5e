-- One row per document: its first $length words, from a tokenizer's output (see count_terms.sql).
-- Reads batch, which Python offers.
with starts as (
    select
        doc,
        regexp_extract(terms, concat('^(?:\n*[^\n]+){0,', $length, '}'), 0) as lines
    from batch
)

select doc, list_filter(string_split(lines, chr(10)), lambda word: word != '') as lead
from starts;
