-- Two numbers of 31 bits as one.
create or replace macro internal.pair(high, low) as
cast(high as bigint) * 2147483648 + low;

-- One number that sorts by `amount` (0 to 4, to nine decimals) and then by `tiebreak` (31 bits).
-- A top-N over a single integer is much faster than a sort by two columns.
create or replace macro internal.order_key(amount, tiebreak) as
internal.pair(floor(amount * 1e9 + 5e-1), tiebreak);
