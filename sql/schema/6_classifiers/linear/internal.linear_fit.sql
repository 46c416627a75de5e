-- One row per class, once it is fitted. Margins are divided by `temperature`, which is the same in
-- every row, so that their softmax is right as often as it says.
create or replace table internal.linear_fit (
    class varchar,
    block integer,
    slot integer,
    intercept double,
    temperature double
);
