-- The log-likelihood ratio statistic (Dunning 1993): 2 N times the mutual information in nats.
create or replace macro g2(n11, n10, n01, n00) as
2 * ln(2e0) * (n11 + n10 + n01 + n00) * mi(n11, n10, n01, n00);

comment on macro g2 is -- noqa: PRS
'The log-likelihood ratio statistic of a 2x2 table.';
