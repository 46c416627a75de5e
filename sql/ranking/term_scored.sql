-- The whole-term metrics, as a scored relation (see class_scored.sql) with a NULL class.
create or replace macro internal.term_scored(counts_name, sizes_name, by_metric) as table
    with term_statistics as (
        select part, 'ig' as metric, term, docs, ig as score
        from internal.gains(counts_name, sizes_name)
        union all
        select part, 'gain_ratio' as metric, term, docs, gain_ratio as score
        from internal.gains(counts_name, sizes_name)
        union all
        select distinct part, 'docs' as metric, term, term_docs as docs, term_docs as score
        from query_table(counts_name)
    )

    select part, metric, cast(null as varchar) as class, term, docs, score, score as strength
    from term_statistics
    where metric = coalesce(by_metric, metric);
