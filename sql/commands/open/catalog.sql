-- One row per table, view or macro of the database in use, with the kind that `drop` takes.
with entries as (
    select database_name, schema_name, table_name as name, 'table' as kind
    from duckdb_tables()
    union all
    select database_name, schema_name, view_name as name, 'view' as kind
    from duckdb_views()
    union all
    select
        database_name,
        schema_name,
        function_name as name,
        case function_type when 'table_macro' then 'macro table' else 'macro' end as kind
    from duckdb_functions()
)

select lower(schema_name || '.' || name) as name, kind
from entries
where database_name = current_database();
