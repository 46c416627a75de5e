-- One row per feature that weighs anything: what its count is multiplied by, in a new document
-- and in a training one.
--   tfidf          idf
--   tfidf-term     the same, but a training weight is divided by the term's norm over all documents
--   supervised     the square root of its concentration (see internal.concentration.sql)
--   concentration  the fourth root, and smoothed, which suits many classes better
create or replace table internal.feature_weights as
with selected_counts as (
    select term_class.term, term_class.class, term_class.docs
    from term_class
    inner join features on term_class.term = features.term
    where $weighting in ('supervised', 'concentration')
),

supervised as (
    select
        term,
        sqrt(case $weighting when 'supervised' then concentration else sqrt(concentration) end)
            as weight
    from internal.concentration('selected_counts', 'classes', $weighting = 'concentration')
),

norms as (
    select term, sqrt(sum(power(count, 2))) as count_norm
    from internal.term_counts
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
    where supervised.weight is not null or $weighting like 'tfidf%'
)

select * from weights
where weight > 0;
