-- One row per term in a document, from a tokenizer's output: a text with a term on each line.
-- Reads batch, which Python offers.
select doc, term, cast(count(*) as integer) as count
from (select doc, unnest(string_split(terms, chr(10))) as term from batch) as tokens
where term != ''
group by doc, term;
