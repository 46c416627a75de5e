-- The share of the class's documents that hold the term.
create or replace macro df(n11, n01) as
n11 / (n11 + n01);

comment on macro df is -- noqa: PRS
'The share of a class''s documents that hold a term.';
