-- The linear method for one text, in two statements that are planned only once. DuckDB plans anew
-- whatever reads a table, which takes longer than answering. So these read none: between them,
-- the caller looks up the rows of the model that the text has a use for.

set variable fit = (select list(fitted) from internal.linear_fit as fitted); -- noqa: PRS,AL05

-- The (term, count) of a list of words and of their pieces.
prepare count_features as -- noqa: PRS
with given as (
    select 1 as doc, cast($1 as varchar[]) as words
),

counts as (
    select * from internal.token_counts('given')
),

leads as (
    select * from internal.token_leads('given')
)

select term, count from internal.with_pieces('counts', 'leads');

-- The first $3 classes, and whether the first stands at the confidence $4 and the similarity $5.
-- $1 has a list for each known feature: its count, its factor, then its weights block by block.
-- $2 has the rows of internal.linear_fit.
prepare rank_classes as -- noqa: PRS
with given as materialized (
    select 1 as doc, generate_subscripts(listed, 1) as term, unnest(listed) as cells
    from (select cast($1 as double[][]) as listed) as argument
),

counts as (
    select doc, term, cells[1] as count from given
),

known as (
    select term, term as feature, cells[2] as factor from given
),

weights as (
    select
        term as feature,
        (first - 3) // 8 as block,
        cells[first] as w1,
        cells[first + 1] as w2,
        cells[first + 2] as w3,
        cells[first + 3] as w4,
        cells[first + 4] as w5,
        cells[first + 5] as w6,
        cells[first + 6] as w7,
        cells[first + 7] as w8
    from (select *, unnest(range(3, len(cells), 8)) as first from given) as blocks
),

fit as (
    select unnest(
        cast(
            $2 as struct(class varchar, block int, slot int, intercept double, temperature double)[]
        ),
        recursive := true
    )
),

probabilities as (
    select 1 as trial, 0e0 as support, *
    from internal.linear_probabilities('counts', 'known', 'weights', 'fit')
)

select
    class,
    confidence,
    internal.stands(confidence, null, cast($4 as double), cast($5 as double)) as stands,
    place
from internal.placed('probabilities')
where place <= cast($3 as integer);
