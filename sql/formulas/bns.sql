-- Bi-normal separation (Forman 2003): the distance between the normal quantiles of the term's
-- rates inside and outside the class, each clipped to 0.0005..0.9995.
create or replace macro internal.clipped_quantile(hits, misses) as
normal_quantile(least(greatest(hits / greatest(hits + misses, 1), 5e-4), 9.995e-1));

create or replace macro bns(n11, n10, n01, n00) as
abs(internal.clipped_quantile(n11, n01) - internal.clipped_quantile(n10, n00));

comment on macro bns is 'Bi-normal separation of a 2x2 table.';
