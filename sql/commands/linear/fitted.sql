-- The rows of internal.linear_fit, from the $intercepts by class number, their $shift and the
-- $temperature.
select
    class,
    block,
    slot,
    head_start + $shift + list_extract(cast($intercepts as double[]), number + 1) as intercept,
    $temperature as temperature
from internal.linear_classes;
