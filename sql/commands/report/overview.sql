-- One row: the sizes and settings at the head of the page.
select
    (select count(*) from documents) as documents,
    (select count(*) from classes) as classes,
    (select count(*) from terms) as terms,
    (select count(*) from features) as features,
    metric,
    method,
    strftime(make_timestamp(epoch_us(now())), '%Y-%m-%d %H:%M UTC') as made_at
from settings;
