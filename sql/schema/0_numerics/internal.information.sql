-- One cell's part of a mutual information, in bits, from its count, its two margins and the total.
-- 0 log 0 = 0.
create or replace macro internal.information(cell, row_sum, column_sum, total) as
case
    when cell = 0 then 0e0
    else cell / total * log2(cast(cell as double) * total / row_sum / column_sum)
end;
