-- One row per table, view or macro in the warehouse's two schemas.
select lower(schema_name || '.' || table_name) as name
from duckdb_tables()
where database_name = current_database()
union
select lower(schema_name || '.' || view_name) as name
from duckdb_views()
where database_name = current_database();
