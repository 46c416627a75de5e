-- Under --multi-label, a new row with a stored text only adds its classes to that document.
-- Reads load_decisions (decisions.sql); memory.new_documents (staging.sql).
create or replace temp table rejoined as
with stored as (
    select fingerprint, min(doc) as doc from internal.tokenized
    group by fingerprint
)

select
    arrivals.doc as arrival,
    stored.doc,
    list_sort(list_distinct(list_concat(own.classes, arrivals.classes))) as classes,
    array_length(list_intersect(own.classes, arrivals.classes)) = array_length(arrivals.classes)
        as unchanged
from memory.new_documents as arrivals
inner join load_decisions on arrivals.doc = load_decisions.doc
inner join stored on internal.text_hash(arrivals.text) = stored.fingerprint
inner join internal.labelled as own on stored.doc = own.doc
where not arrivals.keyed and not load_decisions.unchanged and arrivals.text != '';

create or replace temp table load_decisions as
select load_decisions.* from load_decisions
anti join rejoined on load_decisions.doc = rejoined.arrival
union all
select
    arrival as doc,
    null as name,
    null as class,
    true as replaces,
    unchanged,
    false as admitted,
    null as reason,
    null as detail
from rejoined;
