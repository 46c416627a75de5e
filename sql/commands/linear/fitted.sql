-- The rows of internal.linear_fit, from the $intercepts by class number and the calibration.
select
    class,
    block,
    slot,
    head_start + list_extract(cast($intercepts as double[]), number + 1) as intercept,
    $temperature as temperature,
    $shift as shift,
    $steepening as steepening
from internal.linear_classes;
