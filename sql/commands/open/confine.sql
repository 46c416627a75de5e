-- Leave a session able to change nothing but its temp objects, its variables and its time zone.
set allowed_configs = ['TimeZone', 'search_path', 'schema'];
set lock_configuration = true;
begin transaction read only; -- noqa: PRS
