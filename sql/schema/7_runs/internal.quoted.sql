-- One row per document of the corpus that a saved prediction quotes, as a hash of its excerpt, and
-- another of its name and excerpt. When the document goes, they tell which excerpts go with it.
create table if not exists internal.quoted (quotation bigint not null);
