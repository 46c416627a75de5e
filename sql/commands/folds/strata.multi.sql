-- Its classes, the rarest first. Dealt out in that order, a rare class reaches every fold it can.
with rarities as (
    select class, row_number() over (order by docs, class) as rarity
    from classes
)

select corpus.fingerprint, list_sort(list(distinct rarities.rarity)) as stratum
from internal.corpus as corpus
left join doc_classes on corpus.doc = doc_classes.doc
left join rarities on doc_classes.class = rarities.class
group by corpus.fingerprint;
