-- One row per class and distinct text of the $documents, and up to 1,000 for a class. The choice
-- and the numbers do not depend on the order of loading.
with labelled as (
    select distinct md5(text) as draw, unnest(coalesce(nullif(classes, []), [class])) as class
    from query_table($documents)
    where text != ''
),

drawn as (
    select * from labelled
    qualify row_number() over (partition by class order by draw) <= 1000
),

texts as (
    select distinct md5(text) as draw, text from query_table($documents)
    where md5(text) in (select drawn.draw from drawn)
)

select dense_rank() over (order by drawn.draw) as doc, drawn.class, texts.text
from drawn
inner join texts on drawn.draw = texts.draw;
