slice_name: Top terms
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: term_and_class
  metrics: [best_score]
  x_axis_sort: best_score
  row_limit: 20
  y_axis_format: ",.4~r"
  orientation: horizontal
  x_axis_sort_asc: true
  xAxisForceCategorical: true
  order_desc: true
  show_legend: false
  show_value: true
  # The bars carry their values, and a narrow axis would run its labels together.
  echart_options: "{xAxis: {axisLabel: {show: false}}}"
  y_axis_title_margin: 0
  x_axis_title_margin: 0
dataset_uuid: e646a5d7-f87c-546a-a6b8-5a0a33aacb08
uuid: f075c886-fedc-56ff-bdd6-00ba23420884
version: 1.0.0
