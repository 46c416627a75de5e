-- One row per term of a (term, class, docs) relation, given the (class, docs) of all classes.
-- `concentration` is bdc x igm, which is high for a term that falls in few classes.
--   bdc = 1 - H(p) / log(classes), with p the term's rates in the classes, scaled to sum to 1
--   igm = 1 + 7 f1 / sum(place x f), with f its document counts by class, largest first
-- If `smoothed`, each rate is raised by 1 / documents, so that one sighting is no certainty.
create or replace macro internal.concentration(counts_name, sizes_name, smoothed) as table
    with spread_corpus as (
        select count(*) as class_count, cast(smoothed as integer) / sum(sizes.docs) as floor_rate
        from query_table(sizes_name) as sizes
    ),

    spread_rates as (
        select
            counts.term,
            counts.docs,
            counts.docs / sizes.docs + corpus.floor_rate as rate,
            row_number() over (partition by counts.term order by counts.docs desc) as place
        from query_table(counts_name) as counts
        inner join query_table(sizes_name) as sizes on counts.class = sizes.class
        cross join spread_corpus as corpus
    ),

    spread_sums as (
        select
            term,
            count(*) as seen,
            cast(sum(docs) as bigint) as term_docs,
            internal.fixed_sum(rate, 1e14) as mass,
            internal.fixed_sum(rate * ln(rate), 1e14) as information,
            1 + 7e0 * max(docs) / sum(place * docs) as igm
        from spread_rates
        group by term
    ),

    spread_totals as (
        -- The classes that lack the term have no rows, and all have the same rate.
        select
            sums.term,
            sums.term_docs,
            sums.igm,
            ln(greatest(corpus.class_count, 2)) as most,
            (corpus.class_count - sums.seen) * corpus.floor_rate as unseen,
            sums.mass + unseen as total,
            coalesce(unseen * ln(nullif(corpus.floor_rate, 0)), 0) as unseen_information,
            1 - (ln(total) - (sums.information + unseen_information) / total) / most as bdc
        from spread_sums as sums
        cross join spread_corpus as corpus
    )

    -- An evenly spread term must weigh 0, not the root of a rounding error.
    select
        term, term_docs as docs, case when bdc > 1e-7 then bdc * igm else 0e0 end as concentration
    from spread_totals;
