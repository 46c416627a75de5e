table_name: top_phrases
schema: main
columns:
  - {column_name: marks, type: VARCHAR, groupby: true, filterable: true, expression: class}
  - {column_name: rank, type: BIGINT, groupby: true, filterable: true}
  - {column_name: phrase, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: score, type: DOUBLE, groupby: true, filterable: true}
metrics: []
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: 130a26c7-3b7c-5dac-9ad7-b9a9874e06bd
version: 1.0.0
