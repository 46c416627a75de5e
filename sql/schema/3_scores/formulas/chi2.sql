-- Pearson's chi-square of a 2x2 table, with no continuity correction; 0 if a margin is empty.
-- Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 13.
create or replace macro chi2(n11, n10, n01, n00) as
coalesce(
    (n11 + n10 + n01 + n00) * power(cast(n11 as double) * n00 - cast(n10 as double) * n01, 2)
    / nullif(cast(n11 + n10 as double) * (n01 + n00) * (n11 + n01) * (n10 + n00), 0),
    0e0
);

comment on macro chi2 is -- noqa: PRS
'Pearson''s chi-square of a 2x2 table.';
