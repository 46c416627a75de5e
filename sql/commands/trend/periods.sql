-- One row per document with a date, and the first day of its period.
select * from internal.periods($time_column, $period, cast($date_order as varchar), $skip_bad);
