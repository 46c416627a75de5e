-- The chance of a chi-square this large, on one degree of freedom, were term and class unrelated.
create or replace macro p_value(statistic) as
2 * normal_tail(sqrt(statistic));

comment on macro p_value is -- noqa: PRS
'The p-value of a chi-square on one degree of freedom.';
