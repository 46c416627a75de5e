-- Spark's twin of numerics/text_hash.sql, which reads hexadecimal by a cast that Spark lacks.
create or replace macro internal.text_hash(content) as
cast(conv(substr(md5(content), 1, 15), 16, 10) as bigint);
