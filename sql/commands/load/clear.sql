-- Make way for a new corpus. Saved runs, and whatever the analyst made, stay.
drop table if exists documents;
drop table if exists doc_classes;
drop table if exists term_doc;
drop table if exists internal.set_aside;
drop table if exists internal.tokenized;
drop table if exists internal.templates;
drop table if exists skipped;
drop table if exists internal.term_lists;
