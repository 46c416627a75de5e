-- The working tables of a run of classify, evaluate, tune or audit.
create or replace table memory.trials as
select 0 as trial, *, '' as text_options from settings
where false;

-- Only explained.sql gives the neighbours and terms, and only an audit the label's margin.
create or replace table memory.answers (
    trial integer,
    doc integer,
    class varchar,
    confidence double,
    similarity double,
    chosen integer,
    ranked struct(place bigint, class varchar, confidence double)[],
    neighbors struct(neighbor varchar, class varchar, similarity double)[],
    terms struct(class varchar, term varchar, contribution double)[],
    label_margin double
);

-- Only evaluate/mistakes.sql fills this.
create or replace table memory.mistakes (
    doc integer,
    passage varchar,
    reasons varchar[],
    reasons_2 varchar[]
);
