-- Bring the saved runs in line with the corpus: mark those that describe the $model_state, and
-- clear the excerpts of documents that were removed or replaced.
update evaluations
set is_current = model_state is not distinct from $model_state
where is_current is distinct from (model_state is not distinct from $model_state);

create or replace temp table standing as
with excerpts as (
    select name, left(text, 120) as excerpt from documents
)

select
    name,
    excerpt,
    unnest([internal.text_hash(excerpt), internal.text_hash(concat(name, excerpt))]) as quotation
from excerpts
where
    excerpt in (
        select predictions.excerpt from predictions
        union all
        select findings.excerpt from findings
    );

create or replace temp table departed as
select quotation from internal.quoted
except
select quotation from standing;

update predictions set excerpt = null, passage = null, reasons = null, reasons_2 = null
where
    internal.text_hash(excerpt) in (select departed.quotation from departed)
    or internal.text_hash(concat(name, excerpt)) in (select departed.quotation from departed);

update findings set excerpt = null
where
    name is not null
    and excerpt is not null
    and internal.text_hash(concat(name, excerpt)) not in (select standing.quotation from standing);

-- Boilerplate has no document of its own. It stays while any has it.
update findings set excerpt = null
where
    name is null
    and excerpt not in (select terms.term from terms)
    and not exists (
        select 1 from documents
        where contains(documents.text, findings.excerpt)
    );

truncate internal.quoted;

insert into internal.quoted
select distinct quotation from standing;
