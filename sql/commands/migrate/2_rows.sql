-- From format 1 to 2, while the derived tables of format 1 still stand.
insert into internal.tokenized by name
select documents.doc, corpus.fingerprint
from documents
inner join internal.corpus as corpus on documents.doc = corpus.doc
where documents.text is not null;

-- A run on folds or a holdout quotes nothing but the corpus, perhaps as that once was.
insert into internal.quoted by name
select distinct internal.text_hash(concat(name, excerpt)) as quotation
from predictions
where
    run in (
        select evaluations.run from evaluations
        where regexp_matches(evaluations.tested_on, '^([0-9]+ folds|holdout [0-9.]+), seed ')
    );
