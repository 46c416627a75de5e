-- The counts that the page holds: of the terms that it searches, and of all others that it shows.
-- `counts` alternates a class's number with its documents that hold each of the terms.
-- Reads searched (searched.sql); plotted (plotted.sql); shown_overall (shown_overall.sql).
with others as (
    select docs, counts, unnest(terms) as term from searched
    where not is_searched
)

select docs, counts, terms from searched
where is_searched
union all
select docs, counts, list(term order by term) as terms from others
where
    term in (select plotted.term from plotted)
    or term in (select shown_overall.term from shown_overall)
group by docs, counts
order by docs desc, counts asc;
