-- One row per feature and block, in the order of features.sql.
select w1, w2, w3, w4, w5, w6, w7, w8 from internal.linear_weights
order by feature, block;
