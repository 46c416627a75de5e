-- One row: how many staged documents have a text that is stored, but only under another class.
-- Reads load_decisions (decisions.sql); memory.new_documents (staging.sql).
with conflicts as (
    select arrivals.name
    from memory.new_documents as arrivals
    inner join load_decisions on arrivals.doc = load_decisions.doc
    inner join internal.corpus as corpus on internal.text_hash(arrivals.text) = corpus.fingerprint
    where arrivals.text != '' and load_decisions.name is not null
    group by arrivals.doc, arrivals.name
    having not bool_or(arrivals.class = corpus.class)
)

select count(*) as documents, min(name) as example from conflicts;
