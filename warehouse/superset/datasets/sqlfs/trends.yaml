table_name: significant_trends
schema: main
sql: |
  select cast(period as varchar) as period, coalesce(term, 'Class: ' || class) as subject, change,
      docs, rate, rate_before, q_value
  from trends where q_value <= 0.05
columns:
  - {column_name: period, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: subject, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: change, type: VARCHAR, groupby: true, filterable: true}
  - {column_name: docs, type: BIGINT, groupby: true, filterable: true}
  - {column_name: rate, type: DOUBLE, groupby: true, filterable: true}
  - {column_name: rate_before, type: DOUBLE, groupby: true, filterable: true}
  - {column_name: q_value, type: DOUBLE, groupby: true, filterable: true}
metrics: []
database_uuid: 942cf250-d250-586c-899b-4bb4980f5fa0
uuid: c956f6fd-17d6-5bc8-9c02-e48aa2ec357a
version: 1.0.0
