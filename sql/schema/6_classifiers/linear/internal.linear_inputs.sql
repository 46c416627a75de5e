-- What a feature weighs in a document, before the vector is scaled to length 1.
create or replace macro internal.linear_input(occurrences, its_factor) as
case occurrences when 1 then 1e0 else 1 + ln(occurrences) end * its_factor;

-- One row per known feature of a document, from its terms and pieces as (doc, term, count).
create or replace macro internal.linear_inputs(counts_name) as table
    select
        counts.doc,
        counts.term,
        known.feature,
        internal.linear_input(counts.count, known.factor) as input
    from query_table(counts_name) as counts
    inner join internal.linear_features as known on counts.term = known.term;
