-- One row per run. Accuracy is the exact match. Precision at 1 is over the documents that have a
-- class, and takes the likeliest one whether or not it passes the threshold.
create or replace macro internal.summary_of(answers_name) as table
    with summary_documents as (
        select
            run,
            class,
            array_length(classes) as given,
            array_length(true_classes) as labels,
            case
                when true_classes is not null
                    then array_length(list_intersect(classes, true_classes))
            end as hits,
            list_contains(true_classes, struct_extract(list_extract(ranked, 1), 'class'))
                as is_first_right
        from query_table(answers_name)
    ),

    summary_counts as (
        select
            run,
            count(*) as documents,
            count(*) - count(class) as unclassified,
            2 * sum(hits) / greatest(sum(given + labels), 1) as micro_f1,
            count(case when is_first_right then 1 end)
            / nullif(count(case when labels > 0 then 1 end), 0) as precision_at_1,
            count(case when hits = given and hits = labels then 1 end)
            / nullif(count(labels), 0) as exact_match
        from summary_documents
        group by run
    ),

    summary_f1 as (
        select run, internal.stable_sum(f1) / count(*) as macro_f1
        from internal.class_results_of(answers_name)
        group by run
    )

    select
        counts.run,
        counts.documents,
        counts.unclassified,
        counts.exact_match as accuracy,
        counts.micro_f1,
        summary_f1.macro_f1,
        counts.precision_at_1,
        counts.exact_match
    from summary_counts as counts
    left join summary_f1 on counts.run = summary_f1.run;
