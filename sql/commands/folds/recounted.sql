-- Have the workspace read counts that were made afresh. A document with no text keeps its own.
-- Reads memory.recounted_terms, memory.recounted_tokens (load/recounting.sql); held_documents
-- (workspace.sql).
create or replace view term_doc as
with fresh as (
    select own.term, own.doc, labels.class, own.count
    from memory.recounted_terms as own
    left join warehouse.main.doc_classes as labels on own.doc = labels.doc
    union all
    select * from warehouse.main.term_doc
    where doc not in (select own.doc from memory.recounted_tokens as own)
)

select * from fresh
where doc not in (select doc from held_documents);

create or replace view internal.tokenized as
select stored.doc, stored.fingerprint, own.tokens
from warehouse.internal.tokenized as stored
inner join memory.recounted_tokens as own on stored.doc = own.doc;
