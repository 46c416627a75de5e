-- The z-score of the log odds ratio under an informative Dirichlet prior (Monroe, Colaresi and
-- Quinn 2008). The prior is the corpus itself: each side gains the corpus's count of documents
-- with the term and without it. 0 for a term in every document.
create or replace macro internal.odds_ratio_z(a, b, c, d) as
ln(cast(a as double) * d / b / c) / sqrt(1e0 / a + 1e0 / b + 1e0 / c + 1e0 / d);

create or replace macro log_odds(n11, n10, n01, n00) as
case
    when n01 + n00 = 0 then 0e0
    else internal.odds_ratio_z(2 * n11 + n10, n11 + 2 * n10, 2 * n01 + n00, n01 + 2 * n00)
end;

comment on macro log_odds is -- noqa: PRS
'The z-score of the log odds ratio, with the corpus as its prior.';
