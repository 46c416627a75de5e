-- One row per class of the tested documents that the corpus lacks.
-- Reads memory.questions (classify/questions.sql).
select class from (select unnest(coalesce(classes, [class])) as class from memory.questions) as own
except
select class from classes;
