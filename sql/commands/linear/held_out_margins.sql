-- One row per class and held-out document that has a known feature, in order.
-- Reads linear_held_out (sample.sql); linear_counts (counts.sql).
with inputs as (
    select own.* from internal.numbered_inputs('linear_counts') as own
    where own.doc in (select linear_held_out.doc from linear_held_out)
)

select margins.margin, labels.doc is not null as is_label
from internal.linear_margins('inputs') as margins
inner join linear_held_out as held_out on margins.doc = held_out.doc
left join doc_classes as labels on margins.doc = labels.doc and margins.class = labels.class
order by held_out.place, margins.class;
