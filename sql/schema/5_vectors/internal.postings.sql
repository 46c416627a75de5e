-- One row per feature kept in a training document, from its $vectors (see internal.weigh.sql).
-- `depth` is the document's place among those with the feature, heaviest first. An exact search
-- reads them all, and does that faster in order of their numbers.
create or replace table internal.postings as
select
    weights.feature,
    weights.doc,
    corpus.tiebreak,
    weights.weight,
    weights.unit,
    cast(row_number() over (
        partition by weights.feature
        order by
            case
                when $exact then -weights.doc
                else internal.order_key(weights.unit, corpus.tiebreak)
            end desc
    ) as integer) as depth
from query_table($vectors) as weights
inner join internal.corpus as corpus on weights.doc = corpus.doc;
