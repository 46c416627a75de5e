-- One row per feature that weighs anything: what its count is multiplied by, in a new document
-- and in a training one.
--   tfidf       idf
--   tfidf-term  the same, but a training weight is divided by the term's norm over all documents
--   supervised  sqrt(bdc x igm), which favours terms that fall in few classes. With p the term's
--               rates in the classes, scaled to sum to 1, bdc = 1 - H(p) / log(classes). With f
--               its document counts by class, largest first, igm = 1 + 7 f1 / sum(place x f).
create or replace table internal.feature_weights as
with spread as (
    select
        term_class.term,
        term_class.docs,
        term_class.docs / classes.docs as rate,
        row_number() over (partition by term_class.term order by term_class.docs desc) as place
    from term_class
    inner join features on term_class.term = features.term
    inner join classes on term_class.class = classes.class
    where $weighting = 'supervised'
),

concentration as (
    select
        term,
        ln(internal.stable_sum(rate))
        - internal.stable_sum(rate * ln(rate)) / internal.stable_sum(rate) as entropy,
        1 + 7 * max(docs) / sum(place * docs) as igm
    from spread
    group by term
),

supervised as (
    -- An evenly spread term must weigh 0, not the root of a rounding error.
    select
        concentration.term,
        sqrt(
            greatest(0e0, round(1 - concentration.entropy / corpus.most, 12)) * concentration.igm
        ) as weight
    from concentration
    cross join (select ln(greatest(count(*), 2)) as most from classes) as corpus
),

norms as (
    select term, sqrt(sum(power(count, 2))) as count_norm
    from term_doc
    where $weighting = 'tfidf-term'
    group by term
),

weights as (
    select
        features.term,
        features.rank as feature,
        coalesce(supervised.weight, idf.idf) as weight,
        -- The norm of count x idf is idf x the norm of the counts, so idf cancels.
        coalesce(1 / norms.count_norm, supervised.weight, idf.idf) as training_weight
    from features
    inner join internal.idf as idf on features.term = idf.term
    left join supervised on features.term = supervised.term
    left join norms on features.term = norms.term
)

select * from weights
where weight > 0;
