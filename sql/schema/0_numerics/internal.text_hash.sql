-- 60 bits of a text's MD5: the same number in every release and on every engine.
create or replace macro internal.text_hash(content) as
cast('0x' || substr(md5(content), 1, 15) as bigint);
