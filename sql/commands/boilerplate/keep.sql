-- Store what was learnt.
-- Reads memory.templates (learn.sql).
insert into internal.templates by name
select * from memory.templates
order by shape;
