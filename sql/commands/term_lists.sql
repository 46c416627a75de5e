-- The analyst's lists, as rows of internal.term_lists.
select unnest(cast($wanted as varchar[])) as term, false as excluded
union
select unnest(cast($unwanted as varchar[])) as term, true as excluded;
