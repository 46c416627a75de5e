-- One row per document that the linear method learns from: none unless it is $wanted, and about
-- $most at the most, drawn from every class alike. `place` is an order that no load order changes.
-- For calibration, every fifth text of a class is held out. Of the rest, the sample to learn from
-- has a fifth of all, but from 1,000 to 10,000, or else 30 for each class if that is more.
with corpus as (
    select count(*) as class_count, sum(docs) as docs from classes
),

drawn as (
    select own.doc, own.class, own.fingerprint, classes.share, corpus.class_count
    from internal.corpus as own
    inner join classes on own.class = classes.class
    cross join corpus
    -- A small class is kept whole.
    where
        $wanted
        and own.fingerprint % 1000000 < 1e6 * greatest($most / corpus.docs, 50 / classes.docs)
),

dealt as (
    select
        *,
        row_number() over (order by fingerprint, class, doc) - 1 as place,
        count(*) over () as drawn_docs,
        dense_rank() over (partition by class order by fingerprint) as turn
    from drawn
)

select
    doc,
    class,
    cast(place as integer) as place,
    turn % 5 > 0
    and turn <= ceil(share * greatest(1000, 30 * class_count, least(drawn_docs / 5, 1e4)) * 125e-2)
        as in_sample
from dealt;
