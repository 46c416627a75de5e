-- The analyst's lists as rows of internal.term_lists, from $pairs of a term and its word.
select list_extract(pair, 1) as term, $excluded as excluded, list_extract(pair, 2) as word
from (select unnest($pairs) as pair) as listed;
