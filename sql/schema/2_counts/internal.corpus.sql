-- One row per document, without its text. `tiebreak` orders equally near neighbours: names start
-- with the class, so their order would favour one.
create or replace table internal.corpus as
with unhashed as (
    -- Mostly there are none, and then no text is read.
    select own.* from internal.labelled as own
    where own.doc in (
        select documents.doc from documents
        except
        select tokenized.doc from internal.tokenized as tokenized
    )
),

hashed as (
    select documents.doc, documents.name, documents.class, tokenized.fingerprint
    from internal.labelled as documents
    inner join internal.tokenized as tokenized on documents.doc = tokenized.doc
    union all
    select * from internal.fingerprints('unhashed', 'internal.term_counts')
)

select
    doc,
    class,
    fingerprint,
    cast(internal.text_hash(concat(name, fingerprint, class)) % 2147483648 as integer) as tiebreak
from hashed;
