-- One row: the linear method's threshold, from the margins of held-out documents.
-- Reads held_out_margins, which Python offers.
with scores as (
    select
        1 as doc,
        is_label as class,
        internal.calibrated(margin, $temperature, $shift, $steepening) as score
    from held_out_margins
),

tried as (
    select probability as confidence, class = 1 as is_label from internal.link('scores')
)

select * from internal.best_threshold('tried', $labels);
