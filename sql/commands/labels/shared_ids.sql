-- One row per id, of the first three, whose staged rows have several classes or several texts.
-- Reads memory.new_documents (load/staging.sql).
with ids as (
    select
        name,
        count(distinct coalesce(class, array_to_string(classes, ', '))) as labels,
        count(distinct md5(nullif(text, ''))) as texts
    from memory.new_documents
    where keyed
    group by name
)

select name from ids
where case when $by_text then texts > 1 else labels > 1 and texts = 1 end
order by name
limit 3;
