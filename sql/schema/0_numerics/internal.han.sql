-- The ranges of Chinese characters, for use inside a regular expression's []: see text/folding.py.
create or replace macro internal.han() as
'\x{3007}\x{3400}-\x{4dbf}\x{4e00}-\x{9fff}\x{f900}-\x{faff}\x{20000}-\x{323af}';

-- Whether a text starts with one of them. Comparing code points is much faster than matching.
create or replace macro internal.is_han(content) as
ascii(content) between 19968 and 40959
or ascii(content) between 13312 and 19903
or ascii(content) between 63744 and 64255
or ascii(content) between 131072 and 205743
or ascii(content) = 12295;
