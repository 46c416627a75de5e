-- One row per feature kept in a document.
create or replace view vectors as
select postings.doc, features.term, postings.weight
from internal.postings as postings
inner join features on postings.feature = features.rank;

comment on view vectors is 'One row per feature kept in a document.';
comment on column vectors.doc is 'The document, as in documents.doc.';
comment on column vectors.term is 'The feature.';
comment on column vectors.weight is 'Its weight, before the vector is scaled to length 1.';
