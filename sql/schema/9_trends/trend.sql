-- One row per term and class: its share of the documents in a period, against that in all before.
-- The period is the one that holds `on_day`, or else the latest. The surest change comes first.
-- `periods_name` has (doc, start): see internal.periods.sql.
create or replace macro internal.trend_of(periods_name, on_day, only_class, min_docs) as table
    with trend_period as (
        select max(own.start) as start from query_table(periods_name) as own
        where own.start <= coalesce(on_day, own.start)
    ),

    trend_documents as materialized (
        select own.doc, own.start = trend_period.start as is_now
        from query_table(periods_name) as own
        inner join trend_period on own.start <= trend_period.start
        where only_class is null or own.doc in (
            select labels.doc from doc_classes as labels
            where labels.class = only_class
        )
    ),

    trend_uses as (
        select doc, term, null as class from internal.term_counts
        union all
        select doc, null as term, class from doc_classes
        where only_class is null
    ),

    trend_tables as (
        select
            uses.term,
            uses.class,
            count(*) filter (own.is_now) as n11,
            count(*) - n11 as n10,
            (select count(*) filter (is_now) from trend_documents) - n11 as n01,
            (select count(*) filter (not is_now) from trend_documents) - n10 as n00
        from trend_uses as uses
        inner join trend_documents as own on uses.doc = own.doc
        group by uses.term, uses.class
        having count(*) >= min_docs
    ),

    trend_tests as (
        select *, 0 as family, exp(log_p) as p_value, round(-log_p, 7) as strength
        from internal.fisher('trend_tables')
        where n11 + n01 > 0 and n10 + n00 > 0
    )

    select
        trend_period.start as period,
        term,
        class,
        case when df(n11, n01) > df(n10, n00) then 'rising' else 'falling' end as change,
        n11 as docs,
        df(n11, n01) as rate,
        n10 as docs_before,
        df(n10, n00) as rate_before,
        p_value,
        q_value,
        row_number() over (
            partition by term is null order by strength desc, change desc, term asc, class asc
        ) as rank
    from internal.with_q_values('trend_tests')
    cross join trend_period
    where df(n11, n01) != df(n10, n00)
    order by term is null, rank;

create or replace macro trend(
    time_column, period := 'month', on_day := null, only_class := null, min_docs := 5,
    date_order := null, skip_bad := false
) as table
    with trend_periods as materialized (
        select * from internal.periods(time_column, period, date_order, skip_bad)
    )

    select * from internal.trend_of('trend_periods', cast(on_day as date), only_class, min_docs);

comment on macro table trend is -- noqa: PRS
'How each term and class has changed in a period, against those before.';
