# `sqlfs export` fills in the path. Read-only, Superset holds no lock between queries.
database_name: "sqlfs: SNAPSHOT_PATH"
sqlalchemy_uri: "duckdb:///SNAPSHOT_PATH"
expose_in_sqllab: false
allow_dml: false
allow_ctas: false
allow_cvas: false
extra:
  engine_params:
    connect_args:
      read_only: true
      config:
        enable_external_access: false
uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
version: 1.0.0
