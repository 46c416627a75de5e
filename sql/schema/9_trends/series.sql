-- One row per period that has documents: how many of them hold a term or, if it is none, a phrase.
create or replace macro series(
    word, time_column, period := 'month', date_order := null, skip_bad := false
) as table
    with series_holders as (
        select doc from term_doc
        where term = word
        union
        select doc from internal.holders(internal.as_phrase(word))
        where word not in (select terms.term from terms)
    )

    select
        own.start as period,
        count(*) as documents,
        count(holders.doc) as docs,
        count(holders.doc) / count(*) as rate
    from internal.periods(time_column, period, date_order, skip_bad) as own
    left join series_holders as holders on own.doc = holders.doc
    group by own.start
    order by own.start;

comment on macro table series is -- noqa: PRS
'The documents that hold a term or a phrase, period by period.';
