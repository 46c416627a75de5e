-- No rows: naive Bayes chooses one class among all, so a multi-label model cannot use it.
create or replace table internal.bayes_weights (
    feature integer,
    class varchar,
    weight double
);
