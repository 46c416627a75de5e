-- One row per cell of a map of the $classes largest classes by their best terms. It has about
-- $terms terms, and at least one for each class. A term stands with the class that ranks it best.
-- Reads ranks (ranks.sql).
with mapped as (
    select class, docs from classes
    order by docs desc, class asc
    limit $classes
),

ranked as (
    select ranks.term, ranks.class, ranks.rank
    from ranks
    inner join mapped on ranks.class = mapped.class
    where ranks.metric = 'chi2'
    qualify row_number() over (partition by ranks.term order by ranks.rank, ranks.class) = 1
),

leading_terms as (
    select * from ranked
    qualify
        row_number() over (partition by class order by rank)
        <= greatest($terms // (select count(*) from mapped), 1)
),

cells as (
    select
        leading_terms.term,
        leading_terms.class as marks,
        leading_terms.rank,
        mapped.class,
        coalesce(term_class.docs, 0) as docs,
        coalesce(term_class.docs, 0) / mapped.docs as rate
    from leading_terms
    cross join mapped
    left join term_class on leading_terms.term = term_class.term and mapped.class = term_class.class
)

select
    dense_rank() over (order by marks, rank) as place,
    term,
    marks,
    class,
    docs,
    rate,
    rate / max(rate) over (partition by term) as relative_rate
from cells
order by place, class;
