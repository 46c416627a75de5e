table_name: top_terms
schema: main
columns:
  - {column_name: metric, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: class, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: marks, type: VARCHAR, groupby: true, filterable: true, expression: "coalesce(class, '(all classes)')"}
  - {column_name: term_and_class, type: VARCHAR, groupby: true, filterable: true, expression: "term || coalesce(' · ' || class, '')"}
  - {column_name: rank, type: BIGINT, groupby: true, filterable: true}
  - {column_name: term, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: score, type: DOUBLE, groupby: true, filterable: true}
  - {column_name: n11, type: BIGINT, groupby: true, filterable: true}
  - {column_name: n10, type: BIGINT, groupby: true, filterable: true}
  - {column_name: n01, type: BIGINT, groupby: true, filterable: true}
  - {column_name: n00, type: BIGINT, groupby: true, filterable: true}
metrics:
  - {metric_name: best_score, expression: max(score)}
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: e646a5d7-f87c-546a-a6b8-5a0a33aacb08
version: 1.0.0
