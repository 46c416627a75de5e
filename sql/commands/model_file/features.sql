-- One row per feature of the linear method, in order.
select term, factor from internal.linear_features
order by feature;
