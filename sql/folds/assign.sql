-- One row per document that is tested: its fold. Equal texts move as one, in an order drawn from
-- the seed. With $folds they are dealt out class by class; else each class gives up its $holdout.
with texts as (
    select
        fingerprint,
        min(class) as class,
        internal.text_hash(concat($seed, ':', fingerprint)) as draw
    from internal.corpus
    group by fingerprint
),

dealt as (
    select fingerprint, row_number() over (order by class, draw) as place
    from texts
)

select
    corpus.doc,
    coalesce((dealt.place - 1) % $folds, 0) + 1 as fold
from internal.corpus as corpus
inner join dealt on corpus.fingerprint = dealt.fingerprint
where
    $folds is not null
    or floor(dealt.place * $holdout + 5e-1) > floor((dealt.place - 1) * $holdout + 5e-1);
