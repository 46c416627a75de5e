-- The linear method for one text, in two statements that are planned only once. DuckDB plans anew
-- whatever reads a table, and every join costs about as much as all the arithmetic. So these have
-- neither: between them, the caller looks up the rows of the model that the text has a use for.

set variable fit = ( -- noqa: PRS
    select list(struct_pack(class, intercept, temperature, shift, steepening) order by block, slot)
    from internal.linear_fit
);

set variable cut = ( -- noqa: PRS
    select { 'threshold': max(threshold), 'keeps_best': bool_or(keeps_best) }
    from internal.thresholds
    where method = 'linear'
);

-- The (term, count) of the pieces of a list of words.
prepare count_pieces as -- noqa: PRS
with given as (
    select 1 as doc, cast($1 as varchar[]) as words
),

leads as (
    select * from internal.token_leads('given')
)

select term, count from internal.pieces('leads');

-- The first $3 classes, and those that it gets at the confidence $4 and the similarity $5.
-- $1 has lists over the known features: their counts, their factors, then each class's weights.
-- $2 is the variable `fit`, and $6 the variable `cut`.
prepare rank_classes as -- noqa: PRS
with given as (
    select
        cells[3:] as weights,
        list_transform(
            list_zip(cells[1], cells[2]), lambda cell: internal.linear_input(cell[1], cell[2])
        ) as inputs
    from (select cast($1 as double[][]) as cells) as argument
),

by_class as (
    select
        inputs,
        unnest(weights) as own,
        unnest(cast($2 as struct(
            class varchar, intercept double, temperature double, shift double, steepening double
        )[])) as fit
    from given
    where len(inputs) > 0
),

scores as (
    select
        1 as doc,
        fit.class,
        internal.calibrated(
            internal.linear_margin(
                list_dot_product(inputs, own), sqrt(list_dot_product(inputs, inputs)), fit.intercept
            ),
            fit.temperature, fit.shift, fit.steepening
        ) as score
    from by_class
),

probabilities as (
    select 1 as trial, 0e0 as support, * from internal.link('scores')
),

decided as (
    select
        placed.*,
        internal.stands(confidence, null, cast($4 as double), cast($5 as double))
        and internal.is_chosen(confidence, place, cut.threshold, cut.keeps_best, cast($4 as double))
            as is_chosen
    from (
        select *, cast($6 as struct(threshold double, keeps_best boolean)) as cut
        from internal.placed('probabilities')
    ) as placed
)

select class, confidence, is_chosen, place
from decided
where place <= cast($3 as integer) or is_chosen;
