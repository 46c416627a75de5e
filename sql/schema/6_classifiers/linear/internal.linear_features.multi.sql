-- A count is multiplied by ln((documents + 1) / docs). Among overlapping classes, concentration
-- adds nothing to that.
create or replace table internal.linear_features as
with holders as (
    select counts.term, count(*) as docs
    from query_table($counts) as counts
    inner join query_table($training) as training on counts.doc = training.doc
    where
        $pieces or counts.term in (
            select features.term from query_table($selected) as features
            where not $pieces
        )
    group by counts.term
)

select
    holders.term,
    cast(row_number() over (order by holders.term) - 1 as integer) as feature,
    holders.docs,
    ln((corpus.docs + 1e0) / holders.docs) * internal.discount(holders.term) as factor
from holders
cross join (select count(*) as docs from query_table($training)) as corpus;
