-- One row: the threshold, in hundredths, with the best micro-F1 on held-out documents. They come as
-- (confidence, is_label) for each class that they may get, and have so many `labels` in all.
-- A pull towards 0.4 decides when those are few.
create or replace macro internal.best_threshold(tried_name, labels) as table
    with threshold_bins as (
        select
            cast(floor(confidence * 100 + 1e-9) as integer) as step,
            count(*) as given,
            count(case when is_label then 1 end) as hits
        from query_table(tried_name)
        group by step
    ),

    threshold_steps as (
        select unnest(generate_series(1, 99)) as step
    ),

    threshold_sums as (
        select
            steps.step / 100 as threshold,
            coalesce(sum(bins.hits), 0) as hits,
            coalesce(sum(bins.given), 0) as given
        from threshold_steps as steps
        left join threshold_bins as bins on steps.step <= bins.step
        group by steps.step
    ),

    threshold_scores as (
        select
            threshold,
            2 * hits / (given + greatest(labels, 1))
            - 30 * power(threshold - 4e-1, 2) / greatest(labels, 1) as score
        from threshold_sums
    )

    select threshold from threshold_scores
    order by round(score, 9) desc, threshold desc
    limit 1;
