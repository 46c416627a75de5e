-- One row per document that is tested: its fold. Equal texts move as one, in an order drawn from
-- the seed. Each stratum gives up its $holdout or, with none, is dealt out into $folds.
-- Reads strata (strata.sql).
with dealt as (
    select
        fingerprint,
        row_number() over (order by stratum, internal.text_hash(concat($seed, ':', fingerprint)))
            as place
    from strata
)

select
    corpus.doc,
    case when $holdout is null then (dealt.place - 1) % $folds + 1 else 1 end as fold
from internal.corpus as corpus
inner join dealt on corpus.fingerprint = dealt.fingerprint
where
    $holdout is null
    or floor(dealt.place * $holdout + 5e-1) > floor((dealt.place - 1) * $holdout + 5e-1);
