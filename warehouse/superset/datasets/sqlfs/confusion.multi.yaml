table_name: pairs_of_largest_classes
schema: main
sql: |
  with largest as (select class from classes order by docs desc, class limit 20)
  select * from class_pairs
  where class in (from largest) and other_class in (from largest)
columns:
  - {column_name: class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: other_class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: docs, type: BIGINT, groupby: true, filterable: true}
metrics:
  - {metric_name: documents, expression: sum(docs)}
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: 207807cc-f7c2-53e4-a08f-3de77afd3834
version: 1.0.0
