-- Move the admitted documents in, numbered from $first_doc, in place of those that they update.
create or replace temp table updated as
select doc from documents
where name in (
    select name from verdicts
    where replaces
);

delete from term_doc
where doc in (select doc from updated);

delete from documents
where doc in (select doc from updated);

insert into documents by name
select doc + $first_doc as doc, name, class, text, meta
from memory.new_documents
where doc in (
    select doc from verdicts
    where admitted
);

insert into term_doc by name
select new_terms.term, new_terms.doc + $first_doc as doc, verdicts.class, new_terms.count
from memory.new_terms as new_terms
inner join verdicts on new_terms.doc = verdicts.doc
where verdicts.admitted;

create or replace temp table newly_skipped as
select name, class, reason, detail from unread
union all
select name, class, reason, detail from verdicts
where reason is not null;

insert into skipped by name
select * from newly_skipped
except all
select name, class, reason, detail from skipped;
