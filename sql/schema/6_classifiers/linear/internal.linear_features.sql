-- One row per term or piece that the linear method weighs, with the `factor` that its count is
-- multiplied by. Without $pieces, only the $selected terms count. The numbers may have gaps.
-- Reads linear_terms (commands/linear/counts.sql); linear_factors (commands/linear/factors.sql).
create or replace table internal.linear_features as
select named.term, named.feature, own.docs, own.factor * internal.discount(named.term) as factor
from linear_factors as own
inner join linear_terms as named on own.feature = named.feature
where
    $pieces or named.term in (
        select features.term from query_table($selected) as features
        where not $pieces
    );
