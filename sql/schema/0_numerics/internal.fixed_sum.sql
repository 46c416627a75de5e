-- A sum in whole steps of 1 / `steps`, rounded up, which so does not depend on the order of its
-- rows. It is much faster than stable_sum, but sum(x) x steps must stay below 9e18.
create or replace macro internal.fixed_sum(x, steps) as
cast(sum(cast(ceil(x * steps) as bigint)) as double) / steps;
