-- What a feature weighs in a document, before the vector is scaled to length 1.
create or replace macro internal.linear_input(occurrences, its_factor) as
(1 + ln(occurrences)) * its_factor;

-- One row per known feature of a document, from its terms and pieces as (doc, term, count).
create or replace macro internal.linear_inputs(counts_name) as table
    select
        counts.doc,
        counts.term,
        known.feature,
        internal.linear_input(counts.count, known.factor) as input
    from query_table(counts_name) as counts
    inner join internal.linear_features as known on counts.term = known.term;

-- The same from (doc, feature, count), which is how training has them.
create or replace macro internal.numbered_inputs(counts_name) as table
    select counts.doc, counts.feature, internal.linear_input(counts.count, known.factor) as input
    from query_table(counts_name) as counts
    inner join internal.linear_features as known on counts.feature = known.feature;
