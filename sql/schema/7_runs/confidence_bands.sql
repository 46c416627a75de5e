-- One row per run and fifth of the range of confidence.
create or replace macro internal.confidence_bands_of(answers_name) as table
    with band_members as (
        select
            run,
            least(floor(confidence * 5), 4) as band,
            cast(class = true_class as integer) as correct
        from query_table(answers_name)
        where class is not null and true_class is not null
    )

    select
        run,
        band / 5 as confidence_from,
        (band + 1) / 5 as confidence_to,
        count(*) as documents,
        avg(correct) as accuracy
    from band_members
    group by run, band;

create or replace view confidence_bands as
select * from internal.confidence_bands_of('predictions');

comment on view confidence_bands is 'One row per saved run and band of confidence.';
comment on column confidence_bands.run is 'The run.';
comment on column confidence_bands.confidence_from is 'The lowest confidence in the band.';
comment on column confidence_bands.confidence_to is 'Where the next band starts.';
comment on column confidence_bands.documents is 'The labelled documents in the band.';
comment on column confidence_bands.accuracy is 'The share of them classified right.';
