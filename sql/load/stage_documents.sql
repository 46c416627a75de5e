-- A batch of documents from a reader.
insert into memory.new_documents
select doc, name, class, text, cast(json(meta) as map (varchar, varchar)) as meta, table_file, keyed
from batch;
