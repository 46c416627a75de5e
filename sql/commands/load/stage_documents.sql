-- A batch of documents from a reader.
-- Reads batch, which Python offers.
insert into memory.new_documents
select
    doc,
    name,
    class,
    cast(json(classes) as varchar[]) as classes,
    text,
    cast(json(meta) as map (varchar, varchar)) as meta,
    table_file,
    keyed
from batch;
