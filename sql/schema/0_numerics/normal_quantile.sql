-- The z with P(Z < z) = p for a standard normal Z, to 1.2e-9 relative.
-- The coefficients are those of Peter Acklam's two rational fits, for the centre and for a tail.
create or replace macro internal.central_quantile(r) as
(
    2.506628277459239e0 + r * (-3.066479806614716e1 + r * (1.383577518672690e2 + r * (
        -2.759285104469687e2 + r * (2.209460984245205e2 + r * -3.969683028665376e1)
    )))
) / (
    1 + r * (-1.328068155288572e1 + r * (6.680131188771972e1 + r * (
        -1.556989798598866e2 + r * (1.615858368580409e2 + r * -5.447609879822406e1)
    )))
);

create or replace macro internal.tail_quantile(q) as
(
    2.938163982698783e0 + q * (4.374664141464968e0 + q * (-2.549732539343734e0 + q * (
        -2.400758277161838e0 + q * (-3.223964580411365e-1 + q * -7.784894002430293e-3)
    )))
) / (
    1 + q * (3.754408661907416e0 + q * (2.445134137142996e0 + q * (
        3.224671290700398e-1 + q * 7.784695709041462e-3
    )))
);

create or replace macro normal_quantile(p) as
case
    when abs(p - 5e-1) <= 0.47575e0 then (p - 5e-1) * internal.central_quantile(power(p - 5e-1, 2))
    else sign(5e-1 - p) * internal.tail_quantile(sqrt(-2 * ln(least(p, 1 - p))))
end;

comment on macro normal_quantile is -- noqa: PRS
'The z with P(Z < z) = p for a standard normal Z.';
