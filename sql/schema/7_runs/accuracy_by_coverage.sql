-- One row per run and cut-off, to four decimals, that some labelled document just passes.
create or replace macro internal.accuracy_by_coverage_of(answers_name) as table
    with coverage_steps as (
        select
            run,
            case when class is not null then floor(confidence * 1e4) / 1e4 end as min_confidence,
            count(*) as documents,
            count(case when class = true_class then 1 end) as correct
        from query_table(answers_name)
        where true_class is not null
        group by run, min_confidence
    ),

    coverage_sums as (
        select
            run,
            min_confidence,
            sum(documents) over surer / sum(documents) over (partition by run) as coverage,
            sum(correct) over surer / sum(documents) over surer as accuracy
        from coverage_steps
        window surer as (partition by run order by min_confidence desc nulls last)
    )

    select * from coverage_sums
    where min_confidence is not null;

create or replace view accuracy_by_coverage as
select * from internal.accuracy_by_coverage_of('predictions');

comment on view accuracy_by_coverage is 'One row per saved run and cut-off of confidence.';
comment on column accuracy_by_coverage.run is 'The run.';
comment on column accuracy_by_coverage.min_confidence is 'The cut-off.';
comment on column accuracy_by_coverage.coverage is 'The share of labelled documents that pass it.';
comment on column accuracy_by_coverage.accuracy is 'The share of those classified right.';
