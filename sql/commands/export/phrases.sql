-- A snapshot's phrases, if they are $wanted. One that fewer than five documents have could be
-- traced to them, so it stays out.
create table snapshot.top_phrases as
select class, rank, term as phrase, score
from top_phrases('chi2', $top, min_docs := greatest($min_docs, 5))
where $wanted;

comment on table snapshot.top_phrases is 'One row per class and phrase, down to a fixed rank.';
comment on column snapshot.top_phrases.class is 'The class marked.';
comment on column snapshot.top_phrases.rank is 'The phrase''s place, from 1.';
comment on column snapshot.top_phrases.phrase is 'The phrase.';
comment on column snapshot.top_phrases.score is 'Its chi2.';
