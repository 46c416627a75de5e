-- One row per document, set aside or not, with its classes as one more column, named $former.
with written as (
    select
        *,
        case when internal.is_multi_label() then cast(to_json(classes) as varchar) else class end
            as cell
    from internal.labelled
)

select doc, name, text is null as is_counts, map_concat(meta, map([$former], [cell])) as meta
from written
union all
select doc, name, false as is_counts, meta from internal.set_aside;
