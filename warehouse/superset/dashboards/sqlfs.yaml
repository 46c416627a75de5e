dashboard_title: What tells the classes apart
published: true
position:
  DASHBOARD_VERSION_KEY: v2
  ROOT_ID: {id: ROOT_ID, type: ROOT, children: [GRID_ID]}
  GRID_ID:
    id: GRID_ID
    type: GRID
    parents: [ROOT_ID]
    children: [ROW-terms, ROW-phrases, ROW-classes, ROW-heat]
  ROW-terms:
    id: ROW-terms
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-top_terms, CHART-term_counts]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-top_terms:
    id: CHART-top_terms
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-terms]
    children: []
    meta: {chartId: 1, width: 5, height: 62, uuid: f075c886-fedc-56ff-bdd6-00ba23420884}
  CHART-term_counts:
    id: CHART-term_counts
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-terms]
    children: []
    meta: {chartId: 2, width: 7, height: 62, uuid: f88eebe1-3d58-5ce9-9fb0-ca48f767f221}
  ROW-phrases:
    id: ROW-phrases
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-top_phrases, CHART-trends]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-top_phrases:
    id: CHART-top_phrases
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-phrases]
    children: []
    meta: {chartId: 6, width: 5, height: 55, uuid: 13bd9ff6-a910-5217-b68d-928167e0ce26}
  CHART-trends:
    id: CHART-trends
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-phrases]
    children: []
    meta: {chartId: 7, width: 7, height: 55, uuid: 42df6674-6980-5900-8347-e754d5e5d49a}
  ROW-classes:
    id: ROW-classes
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-class_sizes, CHART-confusion]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-class_sizes:
    id: CHART-class_sizes
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-classes]
    children: []
    meta: {chartId: 3, width: 4, height: 95, uuid: 50b2a5c4-07f9-599e-978e-e1bdf4db9f03}
  CHART-confusion:
    id: CHART-confusion
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-classes]
    children: []
    meta: {chartId: 4, width: 8, height: 95, uuid: 12d41436-de19-5494-8139-057e5d5bef96}
  ROW-heat:
    id: ROW-heat
    type: ROW
    parents: [ROOT_ID, GRID_ID]
    children: [CHART-heat_map]
    meta: {background: BACKGROUND_TRANSPARENT}
  CHART-heat_map:
    id: CHART-heat_map
    type: CHART
    parents: [ROOT_ID, GRID_ID, ROW-heat]
    children: []
    meta: {chartId: 5, width: 12, height: 105, uuid: 59b7f07f-a449-5d0f-a617-429b23867bd2}
metadata:
  cross_filters_enabled: false
  label_colors: {best_score: "#0072b2", documents: "#0072b2"}
  native_filter_configuration:
    - id: NATIVE_FILTER-metric
      name: Metric
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - {column: {name: metric}, datasetUuid: e646a5d7-f87c-546a-a6b8-5a0a33aacb08}
      scope: {rootPath: [ROOT_ID], excluded: [3, 4, 5, 6, 7]}
      controlValues: {multiSelect: false, enableEmptyFilter: true, defaultToFirstItem: false}
      defaultDataMask:
        extraFormData: {filters: [{col: metric, op: IN, val: [chi2]}]}
        filterState: {value: [chi2]}
    - id: NATIVE_FILTER-class
      name: Class
      type: NATIVE_FILTER
      filterType: filter_select
      targets:
        - {column: {name: marks}, datasetUuid: e646a5d7-f87c-546a-a6b8-5a0a33aacb08}
      scope: {rootPath: [ROOT_ID], excluded: [3, 4, 5, 7]}
      controlValues: {multiSelect: true, enableEmptyFilter: false}
      defaultDataMask: {extraFormData: {}, filterState: {}}
uuid: be553bc0-f204-5684-8fb8-143054f243ab
version: 1.0.0
