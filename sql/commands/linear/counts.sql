-- One row per term or piece of a document that the linear method learns from.
-- Reads linear_documents (documents.sql).
with leads as (
    select doc, lead from internal.tokenized
    where doc in (select linear_documents.doc from linear_documents) and lead is not null
)

select * from internal.with_pieces('internal.term_counts', 'leads');
