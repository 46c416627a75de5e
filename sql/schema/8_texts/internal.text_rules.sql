-- One row: the stored text options as SQL can read them, and any that it cannot follow.
create or replace table internal.text_rules (
    tokenizer varchar,
    min_length integer,
    han_only boolean,
    ngrams integer,
    stopwords varchar[],
    beyond_sql varchar
);
