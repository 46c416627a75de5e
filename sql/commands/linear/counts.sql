-- The terms and pieces of some $documents as numbers, which group and join several times faster
-- than texts. They serve every model of a part of those documents: a sample, a fold or a trial.
-- There are none unless they are $wanted.
-- Reads linear_pieces (pieces.sql).
create or replace temp view linear_uses as
select doc, term, count from internal.term_counts
union all
select doc, term, count from linear_pieces;

-- One row per term or piece, numbered from 0. The commonest go first, so that the weights that a
-- fit uses most lie together in the processor's cache.
create or replace temp table linear_terms as
select term, cast(row_number() over (order by count(*) desc, term asc) - 1 as integer) as feature
from linear_uses
where $wanted and doc in (select own.doc from query_table($documents) as own)
group by term;

-- One row per term or piece in a document.
create or replace temp table linear_counts as
select uses.doc, linear_terms.feature, uses.count
from linear_uses as uses
inner join linear_terms on uses.term = linear_terms.term
where $wanted and uses.doc in (select own.doc from query_table($documents) as own);

drop table linear_pieces;
