-- P(Z > z) for a standard normal Z and z >= 0, to 1.2e-7 relative however far out.
-- The coefficients are those of the Chebyshev fit to erfc in Numerical Recipes, section 6.2.
create or replace macro internal.scaled_erfc(t) as
t * exp(
    -1.26551223e0 + t * (1.00002368e0 + t * (0.37409196e0 + t * (0.09678418e0 + t * (
        -0.18628806e0 + t * (0.27886807e0 + t * (-1.13520398e0 + t * (1.48851587e0 + t * (
            -0.82215223e0 + t * 0.17087277e0
        ))))
    ))))
);

create or replace macro normal_tail(z) as
least(5e-1, exp(-5e-1 * z * z) * internal.scaled_erfc(1 / (1 + z / sqrt(8e0))) / 2);

comment on macro normal_tail is -- noqa: PRS
'P(Z > z) for a standard normal Z and z >= 0.';
