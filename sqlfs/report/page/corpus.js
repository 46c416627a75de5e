// The figures at the head of the page, and the classes' sizes.

function showFigures() {
  const figure = (value, text) => html("div", {}, html("dt", {}, text), html("dd", {}, value));
  const [run] = data.runs;
  const score = run?.is_current && figure(percent(run.micro_f1 ?? run.accuracy), say(run.micro_f1 === null ? "head_accuracy" : "head_micro_f1", run));
  document.querySelector("header").append(
    html(
      "dl",
      {},
      score,
      figure(count(corpus.documents), say("head_documents")),
      figure(count(corpus.classes), say("head_classes")),
      figure(count(corpus.terms), say("head_terms")),
      figure(count(corpus.features), say("head_features", corpus)),
    ),
    run && !run.is_current ? html("p", { class: "outdated" }, say("no_current_run")) : "",
  );
}

function showClasses() {
  const rows = data.classes.toSorted((one, other) => other.docs - one.docs);
  const name = { ...words("class"), show: (name, row) => barred(row.docs / rows[0].docs, name) };
  const columns = [name, figures("documents", (row) => row.docs), shares("share")];
  const drawn = bareTable(columns, rows, { class: "sizes" });
  section("classes", drawn, takeaway("classes", () => sheetOf(columns, rows), drawn));
}
