-- One row per document of a batch that has a neighbour: its neighbours, and the terms that
-- carried the vote.
with batch_winners as (
    select * from memory.answers
    where doc between $first and $last
),

voters as (
    select
        batch_neighbors.query as doc,
        list(
            {
                'neighbor': documents.name,
                'class': documents.class,
                'similarity': batch_neighbors.similarity
            }
            order by batch_neighbors.place
        ) as neighbors
    from batch_neighbors
    inner join documents on batch_neighbors.doc = documents.doc
    group by batch_neighbors.query
),

carriers as (
    select
        query as doc,
        list(
            { 'term': term, 'contribution': contribution }
            order by round(contribution, 12) desc, term asc
        ) as terms
    from internal.contributions('batch_vectors', 'batch_neighbors', 'memory.rules', 'batch_winners')
    group by query
)

select voters.doc, voters.neighbors, carriers.terms
from voters
inner join carriers on voters.doc = carriers.doc;
