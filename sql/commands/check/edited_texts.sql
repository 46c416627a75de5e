-- One row per document whose text was changed by SQL, or which was added with no counts.
select documents.doc, documents.text
from documents
left join internal.tokenized as tokenized on documents.doc = tokenized.doc
where
    documents.text is not null
    and coalesce(
        tokenized.fingerprint != internal.text_hash(documents.text),
        documents.doc not in (select term_doc.doc from term_doc)
    );
