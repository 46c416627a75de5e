-- x to about 12 significant digits, so that scores which differ by rounding error alone tie.
create or replace macro internal.significant(x) as
case
    when abs(x) < 1e-15 then 0e0
    else
        floor(x * power(2e0, 40 - floor(log2(abs(x)))) + 5e-1)
        / power(2e0, 40 - floor(log2(abs(x))))
end;
