-- Forget the documents that were set aside and have now come again, with a class.
-- Reads load_decisions (decisions.sql); memory.new_documents (staging.sql).
delete from internal.set_aside
where exists (
    select 1 from memory.new_documents as arrivals
    inner join load_decisions on arrivals.doc = load_decisions.doc
    where
        load_decisions.admitted
        and arrivals.name = set_aside.name
        and (arrivals.keyed or arrivals.text = set_aside.text)
);
