-- One row per set of terms with the same counts in every class on the page. `is_searched` marks
-- those in two documents or more, from the commonest down, as far as $search_bytes go.
-- Reads shown_classes (shown_classes.sql).
with spread as (
    select
        term_class.term,
        term_class.term_docs as docs,
        flatten(list([shown_classes.number, term_class.docs] order by shown_classes.number) filter (
            shown_classes.number is not null
        )) as counts
    from term_class
    left join shown_classes on term_class.class = shown_classes.class
    group by term_class.term, term_class.term_docs
),

alike as (
    select docs, counts, list(term order by term) as terms, sum(strlen(term) + 3) as term_bytes
    from spread
    group by docs, counts
)

select
    docs,
    coalesce(counts, []) as counts,
    terms,
    docs >= greatest($min_docs, 2)
    and sum(term_bytes + 12 + coalesce(length(array_to_string(counts, ',')), 0))
        over (order by docs desc)
    <= $search_bytes as is_searched
from alike;
