-- One row: a number that changes with the documents, their counts, the text options or the model.
select
    internal.text_hash(concat_ws(
        ' ',
        (select concat(count(*), ' ', sum(tiebreak)) from internal.corpus),
        (select bit_xor(internal.text_hash(concat(term, ' ', docs, ' ', count))) from terms),
        (select bit_xor(internal.text_hash(concat(term, excluded))) from internal.term_lists),
        (select cast(settings as varchar) from settings),
        (
            select value from internal.state
            where name = 'text'
        )
    )) as model_state;
