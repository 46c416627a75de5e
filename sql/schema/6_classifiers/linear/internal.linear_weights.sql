-- One row per feature and block of eight classes, as model/trainer.py fitted them. A column for
-- each class is several times faster to apply than a row for each, and blocks keep the SQL the same
-- for any number of classes. A row whose weights are all 0, or nearly, is left out.
create or replace table internal.linear_weights (
    feature integer,
    block integer,
    w1 float,
    w2 float,
    w3 float,
    w4 float,
    w5 float,
    w6 float,
    w7 float,
    w8 float
);
