-- The scores of a whole-term metric.
select * from internal.term_scored($counts, $sizes, $metric)
where docs >= $min_docs;
