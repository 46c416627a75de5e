-- Bi-normal separation (Forman 2003): the distance between the normal quantiles of the term's
-- rates inside and outside the class, each clipped to 0.0005..0.9995.
-- A macro's argument is pasted in wherever it is used. The lambdas name each value once instead,
-- which keeps every query that mentions this score quick to plan.
create or replace macro internal.clipped_rate(hits, misses) as
least(greatest(hits / greatest(hits + misses, 1), 5e-4), 9.995e-1);

create or replace macro bns(n11, n10, n01, n00) as
list_transform(
    [list_transform(
        [internal.clipped_rate(n11, n01), internal.clipped_rate(n10, n00)],
        lambda rate: normal_quantile(rate)
    )],
    lambda z: abs(z[1] - z[2])
)[1];

comment on macro bns is -- noqa: PRS
'Bi-normal separation of a 2x2 table.';
