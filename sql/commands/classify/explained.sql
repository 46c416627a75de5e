-- The rows of answers.sql, each with its neighbours and the terms that carried it. With
-- $only_mistakes, the terms are those of wrong answers alone, and of their runners-up.
-- Reads batch_leads (leads.sql); batch_rules (rules.sql); memory.questions (questions.sql).
with batch_counts as not materialized (
    select * from query_table($terms)
    where doc between $first and $last
),

batch_answers as materialized (
    select * from internal.answers(
        'batch_counts', 'batch_leads', 'batch_rules', $learners,
        $weighting, $doc_terms, $exact,
        $neighbor_count, internal.posting_budget($neighbor_count, $corpus_size), $places
    )
),

winners as materialized (
    select * from internal.winners('batch_answers', $places)
),

mistaken as (
    select winners.doc from winners
    inner join memory.questions as questions on winners.doc = questions.doc
    where winners.class != questions.class
),

explained as (
    select * from batch_answers
    where
        case
            when $only_mistakes then place <= 2 and doc in (select mistaken.doc from mistaken)
            else place = 1 or is_chosen
        end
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
        parts.doc,
        list(
            { 'class': parts.class, 'term': parts.term, 'contribution': parts.contribution }
            order by explained.place asc, round(parts.contribution, 12) desc, parts.term asc
        ) as terms
    from
        internal.reasons(
            'batch_counts', 'batch_leads', 'batch_rules', 'explained', $weighting, $doc_terms
        ) as parts
    inner join explained on parts.doc = explained.doc and parts.class = explained.class
    group by parts.doc
)

select winners.* exclude (neighbors), named.neighbors, reasons.terms
from winners
left join named on winners.doc = named.doc
left join reasons on winners.doc = reasons.doc;
