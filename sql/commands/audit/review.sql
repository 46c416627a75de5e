-- The findings as a sheet to fill in for `relabel`: doubtful labels first, with much of each text.
-- Reads memory.findings (ranked_findings.sql).
select
    found.kind,
    found.rank,
    found.name,
    found.class,
    case
        when found.kind = 'missing'
            then array_to_string(list_append(own.classes, found.other_class), ', ')
        when found.kind = 'mislabelled' and len(own.classes) > 1
            then array_to_string(list_filter(own.classes, lambda label: label != found.class), ', ')
        else nullif(found.other_class, found.class)
    end as suggestion,
    cast(null as varchar) as new_class,
    coalesce(left(internal.one_line(own.text), 1000), found.excerpt) as text,
    found.score,
    found.other_name,
    found.other_class
from memory.findings as found
left join internal.labelled as own on found.doc = own.doc
where found.rank <= coalesce($top, found.rank)
order by found.kind not like 'mis%' asc, found.kind desc, found.rank asc;
