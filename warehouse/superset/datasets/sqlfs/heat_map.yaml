table_name: heat_map
schema: main
columns:
  - {column_name: term, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: row_label, type: VARCHAR, groupby: true, filterable: true, expression: "printf('%02d %s', place, term)"}
  - {column_name: rate, type: DOUBLE, groupby: true, filterable: true}
metrics:
  - {metric_name: share, expression: max(rate)}
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: 20c9b363-2f87-5c9d-87c8-133c684b542b
version: 1.0.0
