-- What by_class.sql gives, for a phrase.
with uses as (
    select holders.doc, doc_classes.class, 1 as count
    from internal.holders(internal.as_phrase($term)) as holders
    inner join doc_classes on holders.doc = doc_classes.doc
),

passages as (
    select class, list({ 'name': name, 'passage': passage }) as passages
    from internal.passages_of('uses', internal.spelt($term), $passages, $width)
    group by class
)

select scores.* exclude (term), coalesce(passages.passages, []) as passages
from phrase_scores($term) as scores
left join passages on scores.class = passages.class
order by scores.direction * scores.chi2 desc, scores.class asc;
