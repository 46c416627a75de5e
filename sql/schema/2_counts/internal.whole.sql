-- Scoring reads two relations, "counts" and "sizes", and works within each of their parts.
-- These are the two for the whole corpus, as a single part.

-- One row per term seen in a class.
create or replace view internal.whole_counts as
select 0 as part, term, class, docs, term_docs
from term_class;

-- One row per class. Where documents have several, `all_docs` is not the sum of `docs`.
create or replace view internal.whole_sizes as
select 0 as part, class, docs, cast(round(docs / share) as bigint) as all_docs
from classes;
