-- One row per document that is worded almost like an earlier one, by label-free tf-idf.
-- Two such documents have nearly the same weight on their heaviest shared terms. So each document
-- is lined up by weight under a few of those terms, and compared with its next few in line only.
-- Reads duplicates (duplicates.sql).
with wording as materialized (
    select doc, term, docs, unit
    from internal.wording
    where docs > 1 and doc not in (select duplicates.doc from duplicates)
),

-- A cosine cannot exceed the length that a document has on terms which others use too.
sharers as (
    select doc, max_by({ 'term': term, 'unit': unit }, (round(unit, 9), term), 8) as heaviest
    from wording
    group by doc
    having sqrt(sum(unit * unit)) >= $similarity - 1e-9
),

lines as (
    select doc, term, row_number() over (partition by term order by round(unit, 9), doc) as place
    from (select doc, unnest(heaviest, recursive := true) as entry from sharers) as entries
),

close_in_line as (
    select distinct greatest(lines.doc, ahead.doc) as doc, least(lines.doc, ahead.doc) as other_doc
    from lines
    cross join range(1, 4) as steps (step)
    inner join lines as ahead on lines.term = ahead.term and lines.place + steps.step = ahead.place
),

signatures as (
    select doc, list(term) as terms
    from lines
    group by doc
),

-- Most of those have that one term in common and little else. This spares them a full comparison.
pairs as (
    select close_in_line.doc, close_in_line.other_doc
    from close_in_line
    inner join signatures as one on close_in_line.doc = one.doc
    inner join signatures as other on close_in_line.other_doc = other.doc
    where 3 * len(list_intersect(one.terms, other.terms)) >= least(len(one.terms), len(other.terms))
),

pair_terms as materialized (
    select pairs.doc, pairs.other_doc, wording.term, wording.unit
    from pairs
    inner join wording on pairs.doc = wording.doc
),

cosines as (
    select
        pair_terms.doc, pair_terms.other_doc, round(sum(pair_terms.unit * wording.unit), 9) as score
    from pair_terms
    inner join wording on pair_terms.other_doc = wording.doc and pair_terms.term = wording.term
    group by pair_terms.doc, pair_terms.other_doc
)

select cosines.doc, cosines.other_doc, cosines.score
from cosines
inner join internal.corpus as one on cosines.doc = one.doc
inner join internal.corpus as other on cosines.other_doc = other.doc
where cosines.score >= $similarity
qualify row_number() over (
    partition by cosines.doc
    order by one.class = other.class, cosines.score desc, cosines.other_doc asc
) = 1;
