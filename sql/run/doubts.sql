-- One row per document of a batch: how far the best other class's share exceeds its own class's.
select
    votes.query as doc,
    arg_max(votes.class, (votes.share, votes.class)) filter (votes.class != asked.class) as rival,
    max(votes.share) filter (votes.class != asked.class)
    - coalesce(max(votes.share) filter (votes.class = asked.class), 0) as doubt
from internal.votes('batch_vectors', 'batch_neighbors', 'memory.rules') as votes
inner join warehouse.internal.corpus as asked on votes.query = asked.doc
where votes.query in (select query from batch_neighbors)
group by votes.query;
