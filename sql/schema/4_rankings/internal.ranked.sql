-- The one ranking logic: the k strongest terms of each part, metric and class. Equal scores go by
-- term. A NULL k keeps them all.
create or replace macro internal.ranked(scored_name, k) as table
    with ranked_terms as (
        select
            part,
            metric,
            class,
            row_number() over (
                partition by part, metric, class
                order by (-internal.significant(strength), term)
            ) as rank,
            term,
            score,
            strength
        from query_table(scored_name)
    )

    select * from ranked_terms
    where rank <= coalesce(k, 2147483647);
