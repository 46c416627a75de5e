table_name: classes
schema: main
columns:
  - {column_name: class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: docs, type: BIGINT, groupby: true, filterable: true}
metrics:
  - {metric_name: documents, expression: sum(docs)}
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: 590c4eb0-79b0-5b30-bcf1-ac14a8d55845
version: 1.0.0
