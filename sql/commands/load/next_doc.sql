-- One row: a number above every document's, also of one that was deleted by SQL and left counts.
select
    1 + greatest(
        (select coalesce(max(doc), 0) from documents),
        (select coalesce(max(doc), 0) from term_doc),
        (select coalesce(max(doc), 0) from doc_classes),
        (select coalesce(max(doc), 0) from internal.set_aside),
        (select coalesce(max(doc), 0) from internal.tokenized)
    ) as next_doc;
