-- The counts and sizes (see internal.whole.sql) of the documents in a (doc, part) relation.
create or replace macro internal.counts_of(members_name) as table
    with member_counts as (
        select members.part, term_doc.term, term_doc.class, count(*) as docs
        from term_doc
        inner join query_table(members_name) as members on term_doc.doc = members.doc
        group by members.part, term_doc.term, term_doc.class
    ),

    member_terms as (
        select members.part, own.term, count(*) as term_docs
        from internal.term_counts as own
        inner join query_table(members_name) as members on own.doc = members.doc
        group by members.part, own.term
    )

    select counts.*, totals.term_docs
    from member_counts as counts
    inner join member_terms as totals on counts.part = totals.part and counts.term = totals.term;

create or replace macro internal.sizes_of(members_name) as table
    with member_parts as (
        select doc, part, count(*) over (partition by part) as all_docs
        from query_table(members_name)
    )

    select members.part, doc_classes.class, count(*) as docs, members.all_docs
    from member_parts as members
    inner join doc_classes on members.doc = doc_classes.doc
    group by members.part, doc_classes.class, members.all_docs;
