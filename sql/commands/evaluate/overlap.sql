-- One row: how many of the documents asked about also stand in the corpus.
-- Reads memory.new_documents, memory.new_terms (load/staging.sql).
select count(*) as overlap
from internal.fingerprints('memory.new_documents', 'memory.new_terms') as questions
where questions.fingerprint in (select corpus.fingerprint from internal.corpus as corpus);
