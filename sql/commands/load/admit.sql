-- Move the admitted documents in, numbered from $first_doc, in place of those that they update.
-- Reads load_decisions (decisions.sql); memory.new_documents, memory.new_tokens,
-- memory.new_terms, memory.unread
-- (staging.sql).
create or replace temp table updated as
select doc from documents
where name in (
    select name from load_decisions
    where replaces and admitted
);

delete from term_doc
where doc in (select doc from updated);

delete from doc_classes
where doc in (select doc from updated);

delete from internal.tokenized
where doc in (select doc from updated);

delete from documents
where doc in (select doc from updated);

insert into documents by name
select doc + $first_doc as doc, name, case when classes is null then class end as class, text, meta
from memory.new_documents
where doc in (
    select doc from load_decisions
    where admitted
);

create or replace temp table admitted_classes as
select doc, unnest(coalesce(classes, [class])) as class
from memory.new_documents
where doc in (
    select doc from load_decisions
    where admitted
);

insert into doc_classes by name
select doc + $first_doc as doc, class from admitted_classes;

insert into internal.tokenized by name
select documents.doc, internal.text_hash(documents.text) as fingerprint, own.tokens
from memory.new_tokens as own
inner join documents on own.doc + $first_doc = documents.doc
where documents.doc >= $first_doc and documents.text is not null;

insert into term_doc by name
select new_terms.term, new_terms.doc + $first_doc as doc, own.class, new_terms.count
from memory.new_terms as new_terms
inner join load_decisions on new_terms.doc = load_decisions.doc
left join admitted_classes as own on new_terms.doc = own.doc
where load_decisions.admitted;

create or replace temp table newly_skipped as
select name, class, reason, detail from memory.unread
union all
select name, class, reason, detail from load_decisions
where reason is not null;

insert into skipped by name
select * from newly_skipped
except all
select name, class, reason, detail from skipped;
