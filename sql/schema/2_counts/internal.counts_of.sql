-- The counts and sizes (see internal.whole.sql) of the documents in a (doc, part) relation. The
-- counts are of a (term, doc) relation.
create or replace macro internal.counts_of(uses_name, members_name) as table
    with member_uses as (
        select members.part, uses.term, uses.doc
        from query_table(uses_name) as uses
        inner join query_table(members_name) as members on uses.doc = members.doc
    ),

    member_counts as (
        select uses.part, uses.term, doc_classes.class, count(*) as docs
        from member_uses as uses
        left join doc_classes on uses.doc = doc_classes.doc
        group by uses.part, uses.term, doc_classes.class
    ),

    member_terms as (
        select part, term, count(*) as term_docs
        from member_uses
        group by part, term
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

-- Such a relation: a part for each value of a `meta` column, of the documents that have one of the
-- listed classes. Either argument may be NULL.
create or replace macro internal.subset_members(by_column, only_classes) as table
    select doc, case when by_column is null then '' else meta[by_column] end as part
    from documents
    where
        (by_column is null or meta[by_column] is not null)
        and (only_classes is null or doc in (
            select own.doc from doc_classes as own
            where list_contains(only_classes, own.class)
        ));
