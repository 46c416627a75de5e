-- A sum that does not depend on the order of its rows, and so not on the number of threads.
create or replace macro internal.stable_sum(x) as
cast(sum(cast(x as decimal(38, 18))) as double);
