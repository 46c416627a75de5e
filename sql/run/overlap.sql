-- One row: how many of the documents asked about also stand in the corpus.
select count(*) as overlap
from internal.fingerprints($asked, $counts) as asked
where asked.fingerprint in (select corpus.fingerprint from internal.corpus as corpus);
