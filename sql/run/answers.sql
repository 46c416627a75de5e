-- One row per rule and document of a batch that has a neighbour.
with batch_votes as (
    select * from internal.votes('batch_vectors', 'batch_neighbors', $rules)
)

select * from internal.winners('batch_votes', 'batch_neighbors');
