-- The steps in this folder read "answers": one row per document of a run, with `class`,
-- `true_class` and `confidence`, or in a multi-label run `classes` and `true_classes`. Each has a
-- view over the saved runs in predictions.

-- One row per run, true class and predicted class.
create or replace macro internal.confusion_of(answers_name) as table
    select run, true_class, class, count(*) as documents
    from query_table(answers_name)
    where true_class is not null
    group by run, true_class, class;

create or replace view confusion as
select * from internal.confusion_of('predictions');

comment on view confusion is 'One row per saved run, true class and predicted class.';
comment on column confusion.run is 'The run.';
comment on column confusion.true_class is 'The documents'' own label.';
comment on column confusion.class is 'The predicted class; NULL for the unclassified.';
comment on column confusion.documents is 'How many documents.';
