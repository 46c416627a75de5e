-- Fisher's exact test of 2x2 tables (n11, n10, n01, n00), as one more column: `log_p`, the
-- logarithm of twice the nearer tail, which is at most 0. A chi-square would find rare terms
-- significant by chance. Terms further out than ten standard deviations add nothing to a tail.
create or replace macro internal.log_ways(a, b, c, d) as
-lgamma(a + 1) - lgamma(b + 1) - lgamma(c + 1) - lgamma(d + 1);

create or replace macro internal.fisher(tables_name) as table
    with fisher_tables as (
        select distinct n11, n10, n01, n00 from query_table(tables_name)
    ),

    fisher_steps as (
        select
            *,
            case when cast(n11 as double) * n00 > cast(n10 as double) * n01 then 1 else -1 end
                as way,
            way * unnest(range(1 + least(
                case way when 1 then least(n10, n01) else least(n11, n00) end,
                cast(30 + 10 * sqrt(least(n11 + n10, n11 + n01)) as bigint)
            ))) as step
        from fisher_tables
    ),

    fisher_tails as (
        select
            n11,
            n10,
            n01,
            n00,
            ln(2 * internal.stable_sum(exp(
                internal.log_ways(n11 + step, n10 - step, n01 - step, n00 + step)
                - internal.log_ways(n11, n10, n01, n00)
            )))
            + internal.log_ways(n11, n10, n01, n00)
            - internal.log_ways(n11 + n10, n01 + n00, n11 + n01, n10 + n00)
            - lgamma(n11 + n10 + n01 + n00 + 1) as log_p
        from fisher_steps
        group by n11, n10, n01, n00
    )

    select given.*, least(tails.log_p, 0) as log_p
    from query_table(tables_name) as given
    inner join fisher_tails as tails
        on
            given.n11 = tails.n11 and given.n10 = tails.n10
            and given.n01 = tails.n01 and given.n00 = tails.n00;
