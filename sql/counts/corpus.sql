-- One row per document, without its text. The lot breaks ties between neighbours: names start with
-- the class, so their order would favour one.
create or replace table internal.corpus as
select
    doc,
    class,
    fingerprint,
    cast(internal.text_hash(concat(name, fingerprint, class)) % 2147483648 as integer) as lot
from internal.fingerprints('documents', 'term_doc');
