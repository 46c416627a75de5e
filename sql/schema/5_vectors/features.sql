-- One row per selected term, from the scored relation $scores (see internal.scored.sql).
-- A policy gives each candidate a turn. Within a turn the stronger term goes first, which also
-- tops up what the classes' quotas leave unfilled.
create or replace table features as
with allowed as (
    select scores.*
    from query_table($scores) as scores
    anti join (
        select term from internal.term_lists
        where excluded
    ) as unwanted on scores.term = unwanted.term
    where
        (not $listed or scores.term in (
            select term from internal.term_lists
            where not excluded
        ))
        and ($fdr is null or scores.term in (
            select term from q_values
            where $fdr is not null and q_value <= $fdr
        ))
),

candidates as not materialized (
    select * from internal.within_classes(
        'allowed', $counts, $sizes, $direction, $policy != 'global'
    )
),

contested as (
    select * from candidates
    where $policy != 'global'
),

-- Ranking is most of the work, and with one turn for all there is no need of it.
ranks as (
    select class, rank, term, score, strength from internal.ranked('contested', $top)
    union all
    select class, 1 as rank, term, score, strength from candidates
    where $policy = 'global'
),

corpus as (
    select count(*) as class_count, sum(docs) as docs
    from classes
),

turns as (
    select
        ranks.term,
        ranks.score,
        internal.significant(ranks.strength) as strength,
        case
            when $policy = 'round-robin' then ranks.rank
            when $policy = 'equal' and ranks.rank * corpus.class_count > $top then 2
            when $policy = 'proportional' and ranks.rank * corpus.docs > $top * classes.docs then 2
            else 1
        end as turn
    from ranks
    left join classes on ranks.class = classes.class
    cross join corpus
),

first_turns as (
    select
        term,
        min(turn) as turn,
        max(strength) as strength,
        max_by(score, (strength, score)) as score
    from turns
    group by term
    order by turn asc, strength desc, term asc
    limit $top
)

select
    term,
    cast(row_number() over (order by strength desc, term asc) as integer) as rank,
    score
from first_turns;

comment on table features is 'One row per selected term.';
comment on column features.term is 'The term.';
comment on column features.rank is 'Its place among the features, from 1.';
comment on column features.score is 'Its score by the selecting metric, in its best class.';
