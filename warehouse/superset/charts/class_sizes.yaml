slice_name: Largest classes
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: class
  metrics: [documents]
  x_axis_sort: documents
  row_limit: 40
  y_axis_format: ",d"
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
dataset_uuid: 590c4eb0-79b0-5b30-bcf1-ac14a8d55845
uuid: 50b2a5c4-07f9-599e-978e-e1bdf4db9f03
version: 1.0.0
