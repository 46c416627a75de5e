-- Pointwise mutual information of term and class, in bits; NULL where they never meet.
-- This is the MI of Yang and Pedersen (1997).
create or replace macro pmi(n11, n10, n01, n00) as
log2(cast(nullif(n11, 0) as double) * (n11 + n10 + n01 + n00) / (n11 + n10) / (n11 + n01));

comment on macro pmi is -- noqa: PRS
'Pointwise mutual information of term and class, in bits.';
