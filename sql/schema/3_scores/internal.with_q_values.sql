-- Tests as (family, p_value, strength), with Benjamini and Hochberg's `q_value` within each family.
-- `strength` orders them where the p-values have all underflowed.
create or replace macro internal.with_q_values(tests_name) as table
    with q_places as (
        select *, cume_dist() over (partition by family order by strength desc) as share_as_strong
        from query_table(tests_name)
    )

    select *, min(p_value / share_as_strong) over (partition by family order by strength) as q_value
    from q_places;
