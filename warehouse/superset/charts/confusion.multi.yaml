slice_name: Documents that share two labels, among the largest classes
viz_type: heatmap_v2
params:
  viz_type: heatmap_v2
  x_axis: other_class
  groupby: class
  metric: documents
  y_axis_format: ",d"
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
dataset_uuid: 207807cc-f7c2-53e4-a08f-3de77afd3834
uuid: 12d41436-de19-5494-8139-057e5d5bef96
version: 1.0.0
