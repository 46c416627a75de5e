-- The documents that calibration learns from, and up to 2,000 others that it is tried on.
-- Reads linear_documents (documents.sql).
create or replace temp table linear_sample as
select *, 0 as part from linear_documents
where in_sample;

create or replace temp table linear_held_out as
select * from linear_documents
where not in_sample
order by place
limit 2000;
