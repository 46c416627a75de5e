-- The scores of a `_max` or `_avg` metric.
select * from internal.summary_scored($counts, $sizes, $metric)
where docs >= $min_docs;
