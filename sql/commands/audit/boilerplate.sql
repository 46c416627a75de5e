-- One row per passage of boilerplate, with a typical wording and the classes that have it most.
-- A passage is a run of dropped segments, and is known by the commonest template in it.
-- Reads memory.boilerplate_sample, memory.templates (boilerplate/sample.sql and learn.sql).
with texts as (
    select distinct doc, text from memory.boilerplate_sample
),

marked as (
    select *, lead(gap, 1, '') over (partition by doc order by place) as next_gap
    from internal.marked_segments('texts', 'memory.templates')
),

dropped as (
    select
        *,
        place - row_number() over (partition by doc order by place) as run,
        count(*) over (partition by shape) as uses
    from marked
    where is_dropped and body != ''
),

passages as (
    select
        doc,
        max_by(shape, (uses, shape)) filter (is_fixed) as template,
        string_agg(shape, ' ' order by place) filter (is_fixed) as skeleton,
        regexp_extract(min_by(gap, place), '[\p{Ps}\p{Pi}]?$')
        || substr(string_agg(gap || body, '' order by place), length(min_by(gap, place)) + 1)
        || regexp_extract(max_by(next_gap, place), '^[\p{Pe}\p{Pf}:：]?') as content
    from dropped
    group by doc, run
),

wordings as (
    select template, min(content) as content, count(*) * length(skeleton) as weight
    from passages
    group by template, skeleton
),

sizes as (
    select class, count(*) as docs from memory.boilerplate_sample
    group by class
),

shares as (
    select
        passages.template,
        drawn.class,
        count(distinct passages.doc) as holders,
        holders / sizes.docs as share
    from passages
    inner join memory.boilerplate_sample as drawn on passages.doc = drawn.doc
    inner join sizes on drawn.class = sizes.class
    group by passages.template, drawn.class, sizes.docs
    qualify share >= max(share) over (partition by passages.template) / 4
),

spread as (
    select template, string_agg(class, ', ' order by class) as class, max(share) as score
    from shares
    where holders >= 5
    group by template
)

select max_by(wordings.content, (wordings.weight, wordings.content)) as content, class, score
from spread
inner join wordings on spread.template = wordings.template
group by spread.template, class, score;
