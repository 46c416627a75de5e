-- One row per term in a document: plain tf-idf over all terms, scaled to length 1. It knows
-- nothing of the labels, so it measures wording and not class.
create or replace view internal.wording as
with weights as (
    select own.doc, own.term, idf.docs, own.count * idf.idf as weight
    from internal.term_counts as own
    inner join internal.idf as idf on own.term = idf.term
    where idf.idf > 0
),

lengths as (
    select doc, sqrt(sum(weight * weight)) as length
    from weights
    group by doc
)

select weights.doc, weights.term, weights.docs, weights.weight / lengths.length as unit
from weights
inner join lengths on weights.doc = lengths.doc;

-- The k documents worded most like a given one.
create or replace macro similar_docs(to_doc, k) as table
    with similar_cosines as (
        select other.doc, round(sum(own.unit * other.unit), 12) as similarity
        from internal.wording as own
        inner join internal.wording as other on own.term = other.term
        where own.doc = to_doc and other.doc != to_doc
        group by other.doc
    )

    select documents.doc, documents.name, corpus.class, similar_cosines.similarity
    from similar_cosines
    inner join documents on similar_cosines.doc = documents.doc
    inner join internal.corpus as corpus on similar_cosines.doc = corpus.doc
    order by internal.order_key(similar_cosines.similarity, corpus.tiebreak) desc
    limit k;

comment on macro table similar_docs is -- noqa: PRS
'The k documents worded most like a given one.';
