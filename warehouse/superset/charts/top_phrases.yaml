slice_name: Phrases that mark each class
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [marks, rank, phrase, score]
  order_by_cols: ['["rank", true]', '["marks", true]']
  column_config: {score: {d3NumberFormat: ",.1f"}}
  allow_render_html: false
  show_cell_bars: false
  row_limit: 1000
dataset_uuid: 130a26c7-3b7c-5dac-9ad7-b9a9874e06bd
uuid: 13bd9ff6-a910-5217-b68d-928167e0ce26
version: 1.0.0
