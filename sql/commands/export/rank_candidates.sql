-- The counts that can reach a class's top $top by some per-class metric. Terms with the same four
-- counts have the same scores, and equal scores go by term, so most rare terms need no scoring.
select
    part,
    class,
    docs,
    term_docs,
    unnest(min(term, $top)) as term
from internal.whole_counts
group by part, class, docs, term_docs;
