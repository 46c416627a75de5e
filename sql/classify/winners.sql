-- One row per rule and query that has a neighbour. Equal votes go by summed similarity, then class.
create or replace macro internal.winners(votes_name, neighbors_name) as table
    with winner_places as (
        select
            trial,
            query,
            class,
            share,
            row_number() over (
                partition by trial, query
                order by round(share, 9) desc, support desc, class asc
            ) as place
        from query_table(votes_name)
    )

    select
        winner_places.trial,
        winner_places.query as doc,
        winner_places.class,
        winner_places.share as confidence,
        best.similarity
    from winner_places
    inner join query_table(neighbors_name) as best on winner_places.query = best.query
    where winner_places.place = 1 and best.place = 1;
