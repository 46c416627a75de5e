-- Inverse document frequency: ln(N / docs).
create or replace view internal.idf as
select terms.term, terms.docs, ln(corpus.docs / terms.docs) as idf
from terms
cross join (select cast(max(all_docs) as double) as docs from internal.whole_sizes) as corpus;
