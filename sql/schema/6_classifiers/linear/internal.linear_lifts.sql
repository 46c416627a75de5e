-- How far each term lifts a winner's margin: above the average class's, if they compete. A piece
-- counts towards the words that it is part of, and stands by itself only where it spans two.
create or replace macro internal.linear_lifts(counts_name, leads_name, winners_name) as table
    with lift_counts as (
        select * from internal.with_pieces(counts_name, leads_name)
    ),

    lift_features as (
        select
            inputs.doc,
            winners.class,
            inputs.term,
            inputs.input,
            inputs.input * coalesce(sum(
                cast(slots.block = weights.block as integer)
                * internal.in_slot(slots.slot, w1, w2, w3, w4, w5, w6, w7, w8)
                - (w1 + w2 + w3 + w4 + w5 + w6 + w7 + w8) / corpus.class_count
                * cast(not internal.is_multi_label() as integer)
            ), 0) as lift
        from internal.linear_inputs('lift_counts') as inputs
        left join internal.linear_weights as weights on inputs.feature = weights.feature
        inner join query_table(winners_name) as winners on inputs.doc = winners.doc
        inner join internal.linear_fit as slots on winners.class = slots.class
        cross join (select count(*) as class_count from internal.linear_fit) as corpus
        group by inputs.doc, winners.class, inputs.term, inputs.input
    ),

    lift_words as (
        select { 'doc': words.doc, 'word': words.word } as doc, [words.word] as lead
        from (select leads.doc, unnest(leads.lead) as word from query_table(leads_name) as leads)
            as words
    ),

    lift_owners as (
        select
            own.doc.doc,
            own.doc.word,
            own.term,
            own.count / sum(own.count) over (partition by own.doc.doc, own.term) as share
        from internal.pieces('lift_words') as own
    )

    select
        lifts.doc,
        lifts.class,
        coalesce(owners.word, trim(lifts.term)) as term,
        lifts.input * coalesce(owners.share, 1) as input,
        lifts.lift * coalesce(owners.share, 1) as lift
    from lift_features as lifts
    left join lift_owners as owners on lifts.doc = owners.doc and lifts.term = owners.term;
