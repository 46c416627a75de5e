-- One row per new document: why it stays out, or NULL if it comes in.
-- Reads memory.new_documents, memory.new_terms (staging.sql).
with namesakes as (
    select doc, name, class, text from internal.labelled
    where name in (select name from memory.new_documents)
),

known as (
    select distinct name, class, fingerprint
    from internal.fingerprints('namesakes', 'internal.term_counts')
),

incoming as (
    select
        arrivals.doc,
        arrivals.name,
        arrivals.class,
        arrivals.table_file,
        arrivals.keyed,
        prints.fingerprint,
        arrivals.name in (select name from namesakes) as name_seen,
        known.name is not null as identical
    from memory.new_documents as arrivals
    left join internal.fingerprints('memory.new_documents', 'memory.new_terms') as prints
        on arrivals.doc = prints.doc and ($append or $dedupe)
    left join known
        on
            arrivals.name = known.name
            and arrivals.class = known.class
            and prints.fingerprint = known.fingerprint
),

-- Two files of one name can agree on a row by chance. If most shared row numbers disagree, this
-- is another file, and all of its rows are new.
recognised as (
    select
        *,
        identical and not keyed and (
            table_file = 0
            or 2 * count_if(identical) over this_file >= count_if(name_seen) over this_file
        ) as loaded_before
    from incoming
    window this_file as (partition by table_file)
),

together as (
    select
        false as is_arrival,
        false as is_new,
        documents.doc,
        documents.name,
        corpus.class,
        corpus.fingerprint
    from documents
    left join internal.fingerprints('internal.labelled', 'internal.term_counts') as corpus
        on documents.doc = corpus.doc
    where
        ($dedupe or $min_class_docs > 1)
        and documents.name not in (
            select name from incoming
            where keyed
        )
    union all
    -- A document that is stored under its id just as it comes is not up for rejection.
    select true as is_arrival, not keyed or not identical as is_new, doc, name, class, fingerprint
    from recognised
    where not loaded_before
),

repeats as (
    select
        *,
        $dedupe and is_new and row_number() over same_text > 1 as repeated,
        first_value(name || ' in class ' || class) over same_text as original
    from together
    window same_text as (partition by fingerprint order by is_new, is_arrival, doc)
),

sized as (
    select
        *,
        case
            when repeated then 'duplicate'
            when
                count_if(not repeated) over (partition by class) < $min_class_docs and is_new
                then 'class under --min-class-docs'
        end as reason
    from repeats
)

select
    recognised.doc,
    recognised.name,
    recognised.class,
    recognised.keyed and recognised.name_seen as replaces,
    recognised.loaded_before or (recognised.keyed and recognised.identical) as unchanged,
    not recognised.loaded_before and sized.reason is null as admitted,
    sized.reason,
    case when sized.repeated then 'same text as ' || sized.original end as detail
from recognised
left join sized on recognised.doc = sized.doc and sized.is_arrival;
