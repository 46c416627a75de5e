-- One row per term and class, also where the class lacks the term. Counts are of documents.
create or replace view contingency as
select term, class, n11, n10, n01, n00
from internal.all_cells('internal.whole_counts', 'internal.whole_sizes');

comment on view contingency is 'One row per term and class: the 2x2 table of documents.';
comment on column contingency.term is 'The term.';
comment on column contingency.class is 'The class.';
comment on column contingency.n11 is 'Documents in the class with the term.';
comment on column contingency.n10 is 'Documents outside the class with the term.';
comment on column contingency.n01 is 'Documents in the class without the term.';
comment on column contingency.n00 is 'Documents outside the class without the term.';
