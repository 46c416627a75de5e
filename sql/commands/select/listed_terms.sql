-- The analyst's lists as rows of internal.term_lists, from some $words and their $terms.
select
    unnest(cast($terms as varchar[])) as term,
    $excluded as excluded,
    unnest(cast($words as varchar[])) as word;
