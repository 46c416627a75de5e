-- One row per document where another class wins, with that one's lead.
-- Reads memory.answers (classify/start.sql).
select
    'mislabelled' as kind,
    answers.doc,
    corpus.class,
    answers.class as other_class,
    answers.label_margin as score
from memory.answers as answers
inner join internal.corpus as corpus on answers.doc = corpus.doc
where answers.label_margin > 0;
