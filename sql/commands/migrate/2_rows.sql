-- From format 1 to 2, while the derived tables of format 1 still stand.
-- Reads memory.recounted_tokens (load/recounting.sql).
insert into doc_classes by name
select doc, class from documents;

insert into internal.tokenized by name
select own.doc, corpus.fingerprint, own.tokens
from memory.recounted_tokens as own
inner join internal.corpus as corpus on own.doc = corpus.doc;

-- A run on folds or a holdout quotes nothing but the corpus, perhaps as that once was.
insert into internal.quoted by name
select distinct internal.text_hash(concat(name, excerpt)) as quotation
from predictions
where
    run in (
        select evaluations.run from evaluations
        where regexp_matches(evaluations.tested_on, '^([0-9]+ folds|holdout [0-9.]+), seed ')
    );
