-- Dates as people save them. The time of day and its zone are ignored.

-- A date with the month's name in it, such as "Sat, 7th Mar 2026 09:30 +0800".
create or replace macro internal.named_date(written) as
try_strptime(
    trim(regexp_replace(
        regexp_replace(
            regexp_replace(
                written,
                '\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\d+:\d+[:.\d]* ?([ap]m)? ?([+-]\d{4})?'
                || '|\b(gmt|utc|[a-z][sd]t|at)\b',
                ' ', 'g'
            ),
            '(\d)(st|nd|rd|th)\b|\b(sep)t\b', '\1\3', 'g'
        ),
        '[\s,./-]+', ' ', 'g'
    )),
    ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y', '%b %Y', '%B %Y']
);

-- One from its parts, where the year may have two digits.
create or replace macro internal.date_of(y, m, d) as
try_strptime(concat_ws('-', y, m, d), ['%y-%m-%d', '%Y-%m-%d']);

-- A date that is one number, which its length tells: a year, Excel's count of days, a date with no
-- separators, or Unix time in seconds or thousandths.
create or replace macro internal.number_date(digits) as
case
    when length(digits) = 5 then date '1899-12-30' + cast(digits as integer)
    when length(digits) in (9, 10) then make_timestamp(cast(digits as bigint) * 1000000)
    when length(digits) = 13 then make_timestamp(cast(digits as bigint) * 1000)
    when length(digits) in (4, 6, 8, 12, 14) and left(digits, 2) in ('18', '19', '20', '21')
        then try_strptime(left(digits || '0101', 8), '%Y%m%d')
end;

-- One row per distinct value of a `meta` column and order of the parts, with the day that makes.
create or replace macro internal.readings(time_column) as table
    with reading_values as (
        select
            value,
            lower(trim(translate(value, '０１２３４５６７８９／－．：', '0123456789/-.:'))) as written
        from (select distinct meta[time_column] as value from documents) as given
        where trim(value) != ''
    ),

    reading_parts as (
        select
            value,
            written,
            regexp_extract(
                written,
                '^(\d{1,4}) ?([-/.年]) ?(\d{1,2})(?: ?[-/.月] ?(\d{1,4})(?:$|[^-/.\d])|月?$)',
                ['a', 'mark', 'b', 'c']
            ) as parts
        from reading_values
    ),

    reading_sure as (
        select
            value,
            parts,
            case
                when length(parts.a) = 4 or parts.mark = '年'
                    then internal.date_of(parts.a, parts.b, coalesce(nullif(parts.c, ''), '1'))
                when parts.a = '' then coalesce(
                    internal.number_date(regexp_extract(written, '^(\d+)(?:\.\d+)?$', 1)),
                    internal.named_date(written)
                )
            end as moment,
            length(parts.a) in (1, 2) and parts.mark != '年' as is_open
        from reading_parts
    )

    select
        value,
        orders.name as parts_order,
        cast(case
            when not is_open then moment
            when orders.name = 'ymd' then internal.date_of(parts.a, parts.b, parts.c)
            when orders.name = 'dmy' then internal.date_of(parts.c, parts.b, parts.a)
            else internal.date_of(parts.c, parts.a, parts.b)
        end as date) as day
    from reading_sure
    cross join (values ('ymd'), ('dmy'), ('mdy')) as orders (name);

-- One row per document with a date, and the first day of its period. The column as a whole says
-- which order 3/7/2026 is in. If it cannot, or if a value is no date, that is an error.
create or replace macro internal.periods(time_column, unit, date_order, skip_bad) as table
    with period_readings as materialized (
        select * from internal.readings(time_column)
        where parts_order = coalesce(date_order, parts_order)
    ),

    period_orders as (
        select parts_order from period_readings
        group by parts_order
        qualify count(day) = max(count(day)) over ()
    ),

    period_days as (
        select
            value,
            case
                when min(day) != max(day)
                    then error(
                        value || ' in the column ' || time_column || ' may be ' || min(day)
                        || ' or ' || max(day)
                        || '. Give the date order: dmy, mdy or ymd (--date-order).'
                    )
                when count(day) = 0 and not skip_bad
                    then error(
                        left(value, 60) || ' in the column ' || time_column
                        || ' is no date, or is unlike the others. --skip-bad leaves out such rows.'
                    )
                else min(day)
            end as day
        from period_readings
        where parts_order in (select period_orders.parts_order from period_orders)
        group by value
    )

    select
        documents.doc,
        cast(date_trunc(
            case
                when unit in ('day', 'week', 'month', 'quarter', 'year') then unit
                else error('The period is one of day, week, month, quarter and year.')
            end,
            period_days.day
        ) as date) as start
    from documents
    inner join period_days on documents.meta[time_column] = period_days.value
    where period_days.day is not null
    union all by name
    select error('No document has a date in a column ' || time_column || '.') as doc
    from period_days
    having count(day) = 0;
