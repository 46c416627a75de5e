-- One row per relation (with a NULL column) and column in the main schema of $database.
with entries as (
    select database_name, schema_name, table_name as relation, comment, 0 as place
    from duckdb_tables()
    union all by name
    select database_name, schema_name, view_name as relation, comment, 0 as place
    from duckdb_views()
    where not internal
    union all by name
    select
        database_name,
        schema_name,
        table_name as relation,
        comment,
        column_index as place,
        column_name,
        data_type
    from duckdb_columns()
    where not internal
)

select relation, column_name, data_type, comment
from entries
where database_name = $database and schema_name = 'main'
order by relation, place;
