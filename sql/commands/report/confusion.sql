-- One row per run and class of its matrix. `counts` alternates the number of a predicted class with
-- its documents; -1 stands for no class.
-- Reads run_classes (run_classes.sql).
select
    truths.run,
    truths.class,
    cast(coalesce(sum(confusion.documents), 0) as bigint) as documents,
    coalesce(flatten(
        list([coalesce(answers.number, -1), confusion.documents] order by answers.number) filter (
            answers.number is not null or (confusion.class is null and confusion.documents > 0)
        )
    ), []) as counts
from run_classes as truths
left join confusion on truths.run = confusion.run and truths.class = confusion.true_class
left join run_classes as answers on confusion.run = answers.run and confusion.class = answers.class
group by truths.run, truths.class, truths.number
order by truths.run, truths.number;
