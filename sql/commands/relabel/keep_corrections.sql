-- Give a staged document that is stored already, and was corrected since, its corrected classes.
-- Reads memory.new_documents (load/staging.sql).
update memory.new_documents as arrivals
set
    class = own.class,
    classes = case when arrivals.classes is not null then own.classes end
from internal.labelled as own
where
    arrivals.name = own.name
    and arrivals.text is not distinct from own.text
    and arrivals.class != own.class
    and (
        arrivals.name in (select relabels.name from relabels)
        or arrivals.class in (
            select relabels.old_class from relabels
            where relabels.name is null
        )
    );
