-- One row per correction that cannot be made, with why.
-- Reads matches (matches.sql).
with checked as (
    select
        line,
        name,
        case
            when doc is null then 'no document has that name'
            when count(distinct wording) over (partition by line) > 1
                then 'different documents have that name; a column `text` can say which'
            when count(distinct classes) over (partition by doc) > 1
                then 'another row gives it another class'
        end as fault
    from matches
)

select distinct * from checked
where fault is not null
order by line;
