-- Scoring reads two relations, "counts" and "sizes", and works within each of their parts.
-- These are the two for the whole corpus, as a single part.

-- One row per term seen in a class.
create or replace view internal.whole_counts as
select 0 as part, term_class.term, term_class.class, term_class.docs, terms.docs as term_docs
from term_class
inner join terms on term_class.term = terms.term;

-- One row per class.
create or replace view internal.whole_sizes as
select 0 as part, class, docs, cast(sum(docs) over () as bigint) as all_docs
from classes;
