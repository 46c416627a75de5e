-- One row per term or piece of a document that the linear method learns from.
-- Reads linear_documents (documents.sql).
with own as (
    select doc, tokens from internal.tokenized
    where doc in (select linear_documents.doc from linear_documents) and tokens is not null
),

leads as (
    select * from internal.leads('own')
)

select * from internal.with_pieces('internal.term_counts', 'leads');
