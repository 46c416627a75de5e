-- One row per class, once it is fitted. Margins are divided by `temperature`, which is the same in
-- every row, so that their probabilities are right as often as they say.
create or replace table internal.linear_fit (
    class varchar,
    block integer,
    slot integer,
    intercept double,
    temperature double
);
