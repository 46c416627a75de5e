slice_name: The four counts
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [marks, rank, term, score, n11, n10, n01, n00]
  order_by_cols: ['["rank", true]', '["marks", true]']
  row_limit: 10000
  include_search: true
  show_cell_bars: false
  column_config:
    score: {d3NumberFormat: ",.4~r", d3SmallNumberFormat: ".3~g"}
dataset_uuid: e646a5d7-f87c-546a-a6b8-5a0a33aacb08
uuid: f88eebe1-3d58-5ce9-9fb0-ca48f767f221
version: 1.0.0
