-- Expected mutual information of a 2x2 table, in bits.
-- Manning, Raghavan and Schütze, Introduction to Information Retrieval, chapter 13.
create or replace macro mi(n11, n10, n01, n00) as
greatest(
    0e0,
    internal.information(n11, n11 + n10, n11 + n01, n11 + n10 + n01 + n00)
    + internal.information(n10, n11 + n10, n10 + n00, n11 + n10 + n01 + n00)
    + internal.information(n01, n01 + n00, n11 + n01, n11 + n10 + n01 + n00)
    + internal.information(n00, n01 + n00, n10 + n00, n11 + n10 + n01 + n00)
);

comment on macro mi is -- noqa: PRS
'Expected mutual information of a 2x2 table, in bits.';
