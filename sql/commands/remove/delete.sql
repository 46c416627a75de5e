-- Take documents out: by name, or because they have no class but the listed ones.
delete from documents
where
    name in (select unnest($names))
    or doc in (
        select own.doc from doc_classes as own
        group by own.doc
        having bool_and(own.class in (select unnest($classes)))
    );

delete from internal.set_aside
where name in (select unnest($names));

delete from doc_classes
where class in (select unnest($classes));

delete from term_doc
where class in (select unnest($classes));
