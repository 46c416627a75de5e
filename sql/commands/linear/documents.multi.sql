-- A document is drawn as its smallest class would have it. A tenth of the texts is held out, or
-- more of a small corpus, and the sample is all the rest.
with smallest as (
    select own.doc, min(classes.docs) as docs
    from doc_classes as own
    inner join classes on own.class = classes.class
    group by own.doc
),

corpus as (
    select max(all_docs) as docs from internal.whole_sizes
),

drawn as (
    select
        own.doc,
        corpus.docs as all_docs,
        row_number() over (order by own.fingerprint, own.class, own.doc) - 1 as place,
        dense_rank() over (order by own.fingerprint) as turn
    from internal.corpus as own
    left join smallest on own.doc = smallest.doc
    cross join corpus
    where
        $wanted
        and own.fingerprint % 1000000
        < 1e6 * greatest($most / corpus.docs, coalesce(50 / smallest.docs, 0))
)

select
    doc,
    cast(place as integer) as place,
    turn % case when all_docs < 5000 then 5 else 10 end > 0 as in_sample
from drawn;
