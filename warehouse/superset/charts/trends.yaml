slice_name: What rose or fell in the latest period
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [period, subject, change, docs, rate, rate_before, q_value]
  order_by_cols: ['["q_value", true]']
  column_config:
    rate: {d3NumberFormat: ".1%", d3SmallNumberFormat: ".1%"}
    rate_before: {d3NumberFormat: ".1%", d3SmallNumberFormat: ".1%"}
    q_value: {d3NumberFormat: ".1e", d3SmallNumberFormat: ".1e"}
  allow_render_html: false
  show_cell_bars: false
  row_limit: 1000
dataset_uuid: c956f6fd-17d6-5bc8-9c02-e48aa2ec357a
uuid: 42df6674-6980-5900-8347-e754d5e5d49a
version: 1.0.0
