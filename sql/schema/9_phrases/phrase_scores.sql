-- A typed phrase as the corpus spells it.
create or replace macro internal.as_phrase(typed) as
internal.spelt(
    case
        when (select rules.tokenizer from internal.text_rules as rules) = 'whitespace' then typed
        else list_transform([internal.fold(typed)], lambda own: internal.simplified(own))[1]
    end
);

-- The rows that class_scores would have for a phrase. None if no document has it.
create or replace macro phrase_scores(phrase) as table
    with scored_uses as (
        select * from internal.holders(internal.as_phrase(phrase))
    ),

    scored_members as (
        select doc, 0 as part from documents
    ),

    scored_counts as materialized (
        select * from internal.counts_of('scored_uses', 'scored_members')
    ),

    scored_cells as (
        select term, class, n11, n10, n01, n00, direction
        from internal.all_cells('scored_counts', 'internal.whole_sizes')
    )

    select *, p_value(chi2) as p_value from internal.with_scores('scored_cells');

comment on macro table phrase_scores is -- noqa: PRS
'A phrase''s counts and scores in each class.';
