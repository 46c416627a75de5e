-- The working tables of a run of classify, evaluate, tune or audit.
create or replace table memory.trials as
select 0 as trial, * from warehouse.main.settings
where false;

create or replace table memory.answers (
    trial integer, doc integer, class varchar, confidence double, similarity double
);

create or replace table memory.reasons (
    doc integer,
    neighbors struct(neighbor varchar, class varchar, similarity double)[],
    terms struct(term varchar, contribution double)[]
);

create or replace table memory.doubts (doc integer, rival varchar, doubt double);
