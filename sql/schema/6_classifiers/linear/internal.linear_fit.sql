-- One row per class, once it is fitted. The last three columns are the same in every row: with them
-- internal.calibrated makes probabilities that are right as often as they say.
create or replace table internal.linear_fit (
    class varchar,
    block integer,
    slot integer,
    intercept double,
    temperature double,
    shift double,
    steepening double
);
