-- One row per run. An unclassified document counts as wrong. The baseline is the accuracy of
-- always answering with the largest training class.
create or replace macro internal.summary_of(answers_name) as table
    with summary_largest as (
        select class from classes
        order by docs desc, class asc
        limit 1
    ),

    summary_counts as (
        select
            answers.run,
            count(*) as documents,
            count(*) - count(answers.class) as unclassified,
            count(case when answers.true_class = answers.class then 1 end)
            / nullif(count(answers.true_class), 0) as accuracy,
            count(
                case
                    when answers.true_class in (answers.class, answers.class_2, answers.class_3)
                        then 1
                end
            ) / nullif(count(answers.true_class), 0) as top3_accuracy,
            count(case when answers.true_class = summary_largest.class then 1 end)
            / nullif(count(answers.true_class), 0) as baseline
        from query_table(answers_name) as answers
        cross join summary_largest
        group by answers.run
    ),

    summary_f1 as (
        select run, internal.stable_sum(f1) / count(*) as macro_f1
        from internal.class_results_of(answers_name)
        group by run
    )

    select summary_counts.*, summary_f1.macro_f1
    from summary_counts
    left join summary_f1 on summary_counts.run = summary_f1.run;
