-- One row per finding, ranked within its kind. Copies in different classes come first.
-- Reads duplicates (duplicates.sql); near_duplicates (near_duplicates.sql); label_doubts
-- (label_doubts.sql); boilerplate (boilerplate.sql).
with pairs as (
    select 'duplicate' as kind, * from duplicates
    union all
    select 'near-duplicate' as kind, * from near_duplicates
),

found as (
    select
        pairs.kind,
        one.doc,
        one.name,
        one.class,
        other.name as other_name,
        other.class as other_class,
        pairs.score,
        left(one.text, 120) as excerpt
    from pairs
    inner join internal.labelled as one on pairs.doc = one.doc
    inner join internal.labelled as other on pairs.other_doc = other.doc
    union all by name
    select label_doubts.*, documents.name, left(documents.text, 120) as excerpt
    from label_doubts
    inner join documents on label_doubts.doc = documents.doc
    union all by name
    select 'boilerplate' as kind, class, score, left(content, 120) as excerpt
    from boilerplate
)

select
    kind,
    row_number() over (
        partition by kind
        order by
            class is not distinct from other_class asc,
            round(score, 9) desc,
            (name, excerpt, class, other_class) asc
    ) as rank,
    name,
    class,
    other_name,
    other_class,
    score,
    excerpt,
    doc
from found;
