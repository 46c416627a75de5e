slice_name: Share of each class's documents that hold the leading terms
viz_type: heatmap_v2
params:
  viz_type: heatmap_v2
  x_axis: class
  groupby: row_label
  metric: share
  y_axis_format: ".0%"
  sort_x_axis: alpha_asc
  sort_y_axis: alpha_desc
  linear_color_scheme: superset_seq_1
  normalize_across: heatmap
  legend_type: continuous
  show_legend: false
  show_values: true
  show_percentage: false
  xscale_interval: 1
  yscale_interval: 1
  left_margin: 25
  xAxisLabelRotation: 45
  bottom_margin: 25
  value_bounds: [null, null]
  row_limit: 10000
dataset_uuid: 20c9b363-2f87-5c9d-87c8-133c684b542b
uuid: 59b7f07f-a449-5d0f-a617-429b23867bd2
version: 1.0.0
