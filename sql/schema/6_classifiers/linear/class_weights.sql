-- One row per class and feature of the linear method, though one that weighs nothing may have none.
-- Under another method there are no rows.
create or replace view class_weights as
select
    slots.class,
    trim(known.term) as term,
    cast(internal.in_slot(slots.slot, w1, w2, w3, w4, w5, w6, w7, w8) as double) as weight
from internal.linear_features as known
inner join internal.linear_weights as weights on known.feature = weights.feature
inner join internal.linear_fit as slots on weights.block = slots.block;

comment on view class_weights is 'One row per class and feature that the linear method weighs.';
comment on column class_weights.class is 'The class.';
comment on column class_weights.term is 'A term, or a piece such as *酒*, arri* or top+up.';
comment on column class_weights.weight is 'What a unit of it adds to the class''s margin.';
