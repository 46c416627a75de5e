-- One row per class that is likelier than not and `missing`, and per label that is doubtful: its
-- probability is under a tenth of its average on its own documents. A class that averages under
-- a half there casts no doubt.
-- Reads memory.answers (classify/start.sql).
with listed as (
    select doc, unnest(ranked, recursive := true) as entry
    from memory.answers
),

labels as (
    select
        own.doc,
        own.class,
        answers.class as likeliest,
        coalesce(listed.confidence, 0) as confidence,
        avg(coalesce(listed.confidence, 0)) over (partition by own.class) as usual
    from doc_classes as own
    inner join memory.answers as answers on own.doc = answers.doc
    left join listed on own.doc = listed.doc and own.class = listed.class
)

select
    'mislabelled' as kind,
    doc,
    class,
    nullif(likeliest, class) as other_class,
    usual - confidence as score
from labels
where usual >= 0.5 and confidence < usual / 10
union all
select
    'missing' as kind,
    listed.doc,
    corpus.class,
    listed.class as other_class,
    listed.confidence as score
from listed
inner join internal.corpus as corpus on listed.doc = corpus.doc
anti join doc_classes as own on listed.doc = own.doc and listed.class = own.class
where listed.confidence >= 0.5;
