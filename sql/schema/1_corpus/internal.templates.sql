-- One row per segment that --strip-boilerplate has learnt to drop: see internal.stripped.sql.
create table if not exists internal.templates (
    shape varchar not null,
    -- Whether the short segment after it goes too, as the name does after "Editor:".
    takes_value boolean not null
);
