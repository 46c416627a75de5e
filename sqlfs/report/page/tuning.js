// A saved tune's scores against the number of features.

const tunes = Map.groupBy(data.trials, (trial) => trial.run);
const chosenTune = () => (tunes.has(view.tune) ? view.tune : data.trials[0].run);
const DASHES = [undefined, "7 4", "2 4", "9 3 2 3"];

// The chosen tune's trials, the best first. Each is named by what sets its curve apart.
function namedTrials() {
  const trials = tunes.get(chosenTune()).map((trial) => ({ ...trial, settings: { weighting: trial.weighting, ...JSON.parse(trial.text_options ?? "{}") } }));
  const keys = [...new Set(trials.flatMap((trial) => Object.keys(trial.settings)))];
  const varied = keys.filter((key) => new Set(trials.map((trial) => String(trial.settings[key]))).size > 1);
  const name = (trial) => [trial.method, trial.metric, ...varied.map((key) => `${key} ${trial.settings[key] ?? "–"}`)].join(", ");
  return trials.map((trial) => ({ ...trial, name: name(trial) }));
}

function drawCurves(width) {
  const trials = namedTrials();
  const tops = [...new Set(trials.map((trial) => trial.top))].sort((one, other) => one - other);
  const across = { title: say("features"), range: [tops[0], tops.at(-1)], ticks: tops, format: count, bend: Math.log };
  const curves = [...Map.groupBy(trials, (trial) => trial.name)].map(([name, points], index) => ({
    name,
    points: points.toSorted((one, other) => one.top - other.top),
    colour: COLOURS[index % COLOURS.length],
    dashes: DASHES[Math.floor(index / COLOURS.length) % DASHES.length],
  }));
  const marks = (x, y) =>
    curves.map(({ name, points, colour, dashes }) => [
      curve(points.map((trial) => [x(trial.top), y(trial.score)]), colour, dashes),
      points.map((trial) => svg("circle", { cx: x(trial.top), cy: y(trial.score), r: 4, fill: colour }, svg("title", {}, `${name}: ${percent(trial.score)}`))),
    ]);
  return [
    plot(width, 360, across, shareAxis(say(trials[0].measure), trials.map((trial) => trial.score)), marks),
    legend(curves.map(({ name, colour, dashes }) => [curve([[0, 6], [24, 6]], colour, dashes), name])),
  ];
}

function showTuning() {
  const summary = html("div", { id: "tune-summary" });
  watch(["tune"], () => {
    const [[best], [run]] = [namedTrials(), data.runs];
    fill(
      summary,
      outdated(best),
      paragraph("tune_best", { ...best, score: percent(best.score), top: count(best.top), k: best.k ? say("tune_k", best) : "" }),
      run?.is_current && paragraph("tune_differs", { score: percent(run.micro_f1 ?? run.accuracy), tested_on: run.tested_on, trials: best.trials }),
    );
  });
  const drawn = chart("curves", ["tune"], drawCurves);
  const sheet = () => {
    const trials = namedTrials();
    const columns = [words("settings", (row) => row.name), figures("features", (row) => row.top), figures("k"), shares(trials[0].measure, (row) => row.score)];
    return sheetOf(columns, trials);
  };
  section("tuning", picker("tune", [...tunes.keys()], chosenTune, { section: "tuning" }), summary, drawn, takeaway("tuning", sheet, drawn));
}
