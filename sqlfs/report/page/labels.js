// What a multi-label corpus and its runs show in place of a confusion matrix.

const labelRuns = data.runs.filter((run) => run.micro_f1 !== null);

function showPairs() {
  const lift = figures("lift", (row) => Number(row.lift.toFixed(1)));
  section("pairs", table("pairs", [words("class"), words("other_class"), figures("documents", (row) => row.docs), shares("share"), lift], data.pairs));
}

function labelRun(run, index) {
  const own = (rows) => rows.filter((row) => row.run === run.run);
  const results = Object.fromEntries(["micro_f1", "macro_f1", "precision_at_1", "accuracy"].map((name) => [name, percent(run[name] ?? 0)]));
  const classes = [words("class"), figures("documents"), ...["precision", "recall", "f1"].map((name) => shares(name))];
  const lists = ["found", "missed", "extra"].map((name) => words(name, (row) => row[name]?.join(", ") ?? null));
  const errors = [words("document", (row) => row.name), ...lists, ...excerptColumn()];
  return [
    html("h3", {}, say("named_run", run)),
    outdated(run),
    paragraph("label_summary", { ...run, ...results, documents: count(run.documents) }),
    html("details", { open: index ? undefined : "" }, html("summary", {}, say("label_results")), table("labels", classes, own(data.label_results))),
    html("details", {}, html("summary", {}, say("label_errors")), table("errors", errors, own(data.label_errors))),
  ];
}

const showLabels = () => section("labelling", labelRuns.map(labelRun));
