-- One row per finding, ranked within its kind. Copies in different classes come first.
-- Reads duplicates (duplicates.sql); near_duplicates (near_duplicates.sql); memory.answers
-- (classify/start.sql); boilerplate (boilerplate.sql).
with pairs as (
    select 'duplicate' as kind, * from duplicates
    union all
    select 'near-duplicate' as kind, * from near_duplicates
),

found as (
    select
        pairs.kind,
        one.name,
        one.class,
        other.name as other_name,
        other.class as other_class,
        pairs.score,
        left(one.text, 120) as excerpt
    from pairs
    inner join documents as one on pairs.doc = one.doc
    inner join documents as other on pairs.other_doc = other.doc
    union all by name
    select
        'mislabelled' as kind,
        labelled.name,
        labelled.class,
        label_margins.class as other_class,
        label_margins.label_margin as score,
        left(labelled.text, 120) as excerpt
    from memory.answers as label_margins
    inner join documents as labelled on label_margins.doc = labelled.doc
    where label_margins.label_margin > 0
    union all by name
    select 'boilerplate' as kind, class, score, left(content, 120) as excerpt
    from boilerplate
)

select
    kind,
    row_number() over (
        partition by kind order by class = other_class, round(score, 9) desc, name asc, excerpt asc
    ) as rank,
    name,
    class,
    other_name,
    other_class,
    score,
    excerpt
from found;
