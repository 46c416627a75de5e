-- The rows of answers.sql, each with its neighbours and the terms that carried it.
-- Reads memory.new_terms (load/staging.sql).
with batch_counts as (
    select * from memory.new_terms
    where doc between $first and $last
),

winners as materialized (
    select *
    from internal.answers('batch_counts', $rules, $weighting, $doc_terms, $exact, $neighbor_count)
    where place = 1
),

named as (
    select
        winners.doc,
        list(
            { 'neighbor': documents.name, 'class': near.class, 'similarity': near.similarity }
            order by near.place
        ) as neighbors
    from winners
    cross join unnest(winners.neighbors) as listed (near)
    inner join documents on near.doc = documents.doc
    group by winners.doc
),

reasons as (
    select
        doc,
        list(
            { 'term': term, 'contribution': contribution }
            order by round(contribution, 12) desc, term asc
        ) as terms
    from internal.reasons('batch_counts', $rules, 'winners', $weighting, $doc_terms)
    group by doc
)

select winners.* exclude (place, neighbors), named.neighbors, reasons.terms
from winners
left join named on winners.doc = named.doc
left join reasons on winners.doc = reasons.doc;
