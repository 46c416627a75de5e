-- One row per document that may return, and has no counts until it does.
select doc, text from internal.set_aside;
