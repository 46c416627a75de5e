-- One row per document whose text an earlier one has. Empty documents are no one's copies.
with copies as (
    select doc, first_value(doc) over (partition by fingerprint order by doc) as other_doc
    from internal.corpus
    where doc in (select term_doc.doc from term_doc)
)

select doc, other_doc, 1e0 as score
from copies
where doc != other_doc;
