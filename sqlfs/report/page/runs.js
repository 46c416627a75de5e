// What saved runs add: the confusion matrix with its errors, and the tuning curves.

const predicted = (name) => name ?? "(no class)";

function showRun(name) {
  const run = data.runs.find((run) => run.run === name);
  const cells = data.confusion.filter((cell) => cell.run === name);
  const rows = [...new Set(cells.map((cell) => cell.true_class))].sort();
  const columns = [...new Set([...rows, ...cells.map((cell) => cell.class)])];
  const byTruth = Map.groupBy(cells, (cell) => cell.true_class);
  const find = (row, column) =>
    byTruth.get(rows[row]).find((cell) => cell.class === columns[column]) ??
    { run: name, true_class: rows[row], class: columns[column], documents: 0, share: 0 };
  byId("run-summary").textContent =
    `Accuracy ${percent(run.accuracy)} and macro-F1 ${percent(run.macro_f1)} by ${run.method}, ` +
    `on ${count(run.documents)} documents (${run.tested_on}).`;
  showErrors(cells.find((cell) => cell.class !== cell.true_class) ?? cells[0]);
  return drawGrid("confusion", {
    rows,
    columns: columns.map(predicted),
    rowHeight: Math.min(Math.max(540 / rows.length, 24), 200),
    cellAt(row, column) {
      const cell = find(row, column);
      return {
        // The root keeps a few errors from looking like none.
        shade: Math.sqrt(cell.share),
        figure: cell.documents ? String(cell.documents) : "",
        hint: `${label(cell.true_class)} → ${label(predicted(cell.class))}: ${count(cell.documents)} (${percent(cell.share)})`,
      };
    },
    onclick: (row, column) => showErrors(find(row, column)),
  });
}

function showErrors(cell) {
  const errors = data.errors.filter((row) => row.run === cell.run && row.true_class === cell.true_class && row.class === cell.class);
  const isRight = cell.class === cell.true_class;
  const more = !isRight && errors.length < cell.documents ? ` This page has room for ${errors.length}, the most confident.` : "";
  const entry = (row) => {
    const figures = row.class === null ? [] : [`confidence ${row.confidence}`, `similarity ${row.similarity ?? "none"}`];
    return element("blockquote", {}, row.excerpt ?? "", element("small", {}, [row.name, ...figures].join(" · ")));
  };
  byId("errors").replaceChildren(
    element("h3", {}, `${cell.true_class} → ${predicted(cell.class)}`),
    element("p", {}, `${count(cell.documents)} ${isRight ? "right" : "wrong"}, ${percent(cell.share)} of the class.${more}`),
    ...errors.map(entry),
  );
}

function showTuning(name) {
  const trials = data.trials.filter((trial) => trial.run === name);
  const distinct = (read) => [...new Set(trials.map(read))].sort();
  const weightings = distinct((trial) => trial.weighting);
  const features = (trial) => trial.metric + (weightings.length > 1 ? `, ${trial.weighting}` : "");
  const [methods, featureSets, tops] = [(trial) => trial.method, features, (trial) => trial.top].map(distinct);
  const title = (trial) => `${trial.method}, ${features(trial)}`;
  const described = (trial) => `${percent(trial.score)} with ${title(trial)}, ${count(trial.top)} features${trial.k ? `, k = ${trial.k}` : ""}`;
  const curves = [...Map.groupBy(trials, title)].map(([name, points]) => {
    points.sort((one, other) => one.top - other.top);
    const style = featureSets.indexOf(features(points[0]));
    return {
      name,
      mode: "lines+markers",
      x: points.map((trial) => trial.top),
      y: points.map((trial) => trial.score),
      text: points.map(described),
      hoverinfo: "text",
      line: { color: COLOURS[methods.indexOf(points[0].method)], dash: ["solid", "dash", "dot", "dashdot"][style % 4] },
      marker: { size: 8, symbol: style },
    };
  });
  byId("tune-summary").textContent = `Best: ${described(trials[0])} (${trials[0].tested_on}).`;
  return draw("curves", curves, {
    height: 400,
    margin: { l: 64, r: 16, t: 10, b: 52 },
    showlegend: true,
    xaxis: { type: "log", tickvals: tops, ticktext: tops.map(count), title: { text: "Features" }, gridcolor: "#edf0f3" },
    yaxis: { tickformat: ".1~%", title: { text: trials[0].measure }, gridcolor: "#edf0f3" },
  });
}
