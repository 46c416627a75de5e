table_name: latest_confusion
schema: main
sql: |
  select * from confusion
  where run = (
      select max_by(run, saved_at) from evaluations
      where trial is null and accuracy is not null
  )
columns:
  - {column_name: run, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: true_class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: predicted_class, type: VARCHAR, groupby: true, filterable: true, expression: "coalesce(class, '(no class)')"}
  - {column_name: documents, type: BIGINT, groupby: true, filterable: true}
metrics:
  - {metric_name: answers, expression: sum(documents)}
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: 207807cc-f7c2-53e4-a08f-3de77afd3834
version: 1.0.0
