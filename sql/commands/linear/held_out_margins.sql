-- One row per class and held-out document that has a known feature, in order.
-- Reads linear_held_out (sample.sql).
with held_out_counts as (
    select doc, term, count from query_table($counts)
    where doc in (select linear_held_out.doc from linear_held_out)
)

select margins.margin, margins.class = held_out.class as is_label
from
    internal.linear_margins(
        'held_out_counts',
        'internal.linear_features', 'internal.linear_weights', 'internal.linear_fit'
    ) as margins
inner join linear_held_out as held_out on margins.doc = held_out.doc
order by held_out.place, margins.class;
