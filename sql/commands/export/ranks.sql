-- The $top strongest terms in the working table `scores`. With $by_class, a whole-term metric is
-- ranked in each class, among the terms that mark it.
with candidates as (
    select * from internal.within_classes(
        'scores', 'internal.whole_counts', 'internal.whole_sizes', 'for', $by_class
    )
)

select metric, class, rank, term, score
from internal.ranked('candidates', $top);
