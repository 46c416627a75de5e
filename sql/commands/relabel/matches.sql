-- One row per correction and document of its name, or one with no document if there is none. Where
-- different texts share a name, the start of the text tells them apart, if the sheet has that.
-- Reads corrections, which Python offers.
with namesakes as (
    select
        corrections.*,
        own.doc,
        own.class as old_class,
        md5(own.text) as wording,
        starts_with(internal.one_line(own.text), internal.one_line(corrections.start)) as fits
    from corrections
    left join internal.labelled as own on corrections.name = own.name
)

select
    line,
    name,
    doc,
    old_class,
    list_sort(cast(json(classes) as varchar[])) as classes,
    wording
from namesakes
qualify coalesce(fits, false) = coalesce(bool_or(fits) over (partition by line), false);
