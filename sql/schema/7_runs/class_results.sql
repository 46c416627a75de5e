-- One row per run and class that is true or predicted. A ratio with nothing under it is 0.
create or replace macro internal.class_results_of(answers_name) as table
    with result_labels as (
        select
            run,
            classes,
            true_classes,
            unnest(list_distinct(list_concat(classes, true_classes))) as label
        from query_table(answers_name)
        where true_classes is not null
    ),

    result_sides as (
        select run, true_class as class, documents, 0 as predicted, 0 as correct
        from internal.confusion_of(answers_name)
        union all
        select
            run,
            class,
            0 as documents,
            documents as predicted,
            case when class = true_class then documents else 0 end as correct
        from internal.confusion_of(answers_name)
        where class is not null
        union all
        select
            run,
            label as class,
            cast(list_contains(true_classes, label) as integer) as documents,
            cast(list_contains(classes, label) as integer) as predicted,
            cast(list_contains(true_classes, label) and list_contains(classes, label) as integer)
                as correct
        from result_labels
    )

    select
        run,
        class,
        cast(sum(documents) as bigint) as documents,
        sum(correct) / greatest(sum(predicted), 1) as precision,
        sum(correct) / greatest(sum(documents), 1) as recall,
        2 * sum(correct) / sum(documents + predicted) as f1
    from result_sides
    group by run, class;

create or replace view class_results as
select * from internal.class_results_of('predictions');

comment on view class_results is 'One row per saved run and class.';
comment on column class_results.run is 'The run.';
comment on column class_results.class is 'The class.';
comment on column class_results.documents is 'The documents that truly belong to it.';
comment on column class_results.precision is 'The share of its predictions that are right.';
comment on column class_results.recall is 'The share of its documents that were found.';
comment on column class_results.f1 is 'The harmonic mean of the two.';
