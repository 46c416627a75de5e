-- One row: the sizes and settings at the head of the page.
-- Reads searched (searched.sql).
select
    (select count(*) from documents) as documents,
    (select count(*) from classes) as classes,
    (select count(*) from terms) as terms,
    (select count(*) from features) as features,
    (
        select greatest(max(searched.docs) + 1, $min_docs, 2) from searched
        where not searched.is_searched
    ) as searched_docs,
    $pmi_floor as pmi_floor,
    metric,
    method,
    strftime(make_timestamp(epoch_us(now())), '%Y-%m-%d %H:%M UTC') as made_at
from settings;
