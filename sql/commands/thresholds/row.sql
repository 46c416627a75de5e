-- The row of internal.thresholds for a $method. Under 2% of negative examples count as none.
select
    $method as method,
    $threshold as threshold,
    (select count(distinct doc) from doc_classes)
    > 98e-2 * (select count(*) from internal.corpus) as keeps_best;
