-- In place of classify/answers.sql: a document's class by the linear method, and that one's lead
-- over its label.
-- Reads batch_leads (classify/leads.sql); memory.questions (classify/questions.sql).
with batch_counts as not materialized (
    select * from query_table($terms)
    where doc between $first and $last
),

batch_features as (
    select * from internal.with_pieces('batch_counts', 'batch_leads')
)

select
    1 as trial,
    own.doc,
    min_by(own.class, (-round(own.probability, 9), own.class)) as class,
    round(max(own.probability), 12)
    - coalesce(round(max(own.probability) filter (own.class = labels.class), 12), 0) as label_margin
from internal.linear_probabilities('batch_features') as own
inner join memory.questions as labels on own.doc = labels.doc
group by own.doc;
