-- A number that sorts like x does at about 12 significant digits, so that scores which differ by
-- rounding error alone tie. Away from 0, asinh is a logarithm that keeps the sign.
create or replace macro internal.significant(x) as
cast(floor(asinh(x * 1e15) * 2e11 + 5e-1) as bigint);
