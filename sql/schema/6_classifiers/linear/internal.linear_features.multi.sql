-- A count is multiplied by ln((documents + 1) / docs). Among overlapping classes, concentration
-- adds nothing to that.
create or replace table internal.linear_features as
with holders as (
    select counts.feature, count(*) as docs
    from linear_counts as counts
    inner join query_table($training) as training on counts.doc = training.doc
    group by counts.feature
)

select
    named.term,
    named.feature,
    holders.docs,
    ln((corpus.docs + 1e0) / holders.docs) * internal.discount(named.term) as factor
from holders
inner join linear_terms as named on holders.feature = named.feature
cross join (select count(*) as docs from query_table($training)) as corpus
where
    $pieces or named.term in (
        select features.term from query_table($selected) as features
        where not $pieces
    );
