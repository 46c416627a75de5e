-- The per-class score of a given name. A p-value stands in a ranking as its chi-square.
create or replace macro internal.class_score(formula, n11, n10, n01, n00) as
case
    when formula in ('chi2', 'p_value') then chi2(n11, n10, n01, n00)
    when formula = 'mi' then mi(n11, n10, n01, n00)
    when formula = 'df' then df(n11, n01)
    when formula = 'g2' then g2(n11, n10, n01, n00)
    when formula = 'pmi' then pmi(n11, n10, n01, n00)
    when formula = 'log_odds' then log_odds(n11, n10, n01, n00)
    when formula = 'bns' then bns(n11, n10, n01, n00)
end;
