// A saved run's confusion matrix, and the errors in its chosen cell.

const matrixRuns = data.runs.filter((run) => run.micro_f1 === null);
const chosenRun = () => matrixRuns.find((run) => run.run === view.run) ?? matrixRuns[0];
const predicted = (name) => name ?? say("no_class");

// A run's cells, by row and column. They come from its own answers, whatever the corpus is now.
function matrixOf(run) {
  const classes = data.confusion.filter((row) => row.run === run.run).map((row) => ({ ...row, counts: paired(row.counts) }));
  const answers = classes.map((row, number) => [number, row.class]);
  if (classes.some((row) => row.counts.has(-1))) answers.push([-1, null]);
  const cellsIn = (row) =>
    answers.map(([number, answer]) => {
      const documents = row.counts.get(number) ?? 0;
      return { truth: row.class, answer, documents, share: documents / row.documents };
    });
  return classes.filter((row) => row.documents).map(cellsIn);
}

function errorEntry(row) {
  const reasons = (key, name, confidence, terms) =>
    name !== null && html("small", {}, say(key, { class: name, confidence: roughly(confidence) }), terms?.length > 0 && [" ← ", terms.map((term) => [html("mark", {}, term), " "])]);
  const letters = [...(row.passage ?? "")];
  const [start, rest] = [letters.slice(0, 100).join(""), letters.slice(100).join("")];
  return html(
    "blockquote",
    {},
    rest ? html("details", {}, html("summary", {}, start), rest) : start,
    reasons("answer", row.class, row.confidence, row.reasons),
    reasons("runner_up", row.class_2, row.confidence_2, row.reasons_2),
    html("small", {}, row.name),
  );
}

function errorsIn(run, { truth, answer, documents, share }) {
  const rows = data.errors.filter((row) => row.run === run.run && row.true_class === truth && row.class === answer);
  const columns = [
    words("document", (row) => row.name),
    words("true_class"),
    words("predicted_class", (row) => row.class),
    shares("confidence"),
    words("reasons", (row) => row.reasons?.join(" ")),
    words("second_class", (row) => row.class_2),
    quotation("text", (row) => row.passage),
  ];
  return [
    html("h3", {}, `${truth} → ${predicted(answer)}`),
    paragraph(truth === answer ? "cell_right" : "cell_wrong", { count: count(documents), share: roughly(share) }),
    truth !== answer && rows.length < documents && paragraph("cell_room", { count: rows.length }),
    rows.map(errorEntry),
    rows.length > 0 && takeaway("errors", () => sheetOf(columns, rows)),
  ];
}

function showErrors() {
  const [summary, matrix] = [html("div", { id: "run-summary" }), html("div")];
  const list = html("div", { id: "errors", class: "scrolling", tabindex: 0, role: "region", "aria-label": say("cell_errors") });
  const layout = html("div", { class: "split" }, matrix, list);
  let cells, drawn;
  watch(["run"], () => {
    const run = chosenRun();
    cells = matrixOf(run);
    const cellAt = (row, column) => {
      const { truth, answer, documents, share } = cells[row][column];
      const choose = () => (go({ section: "testing", truth, answer: answer ?? "" }), reveal(list));
      const hint = `${truth} → ${predicted(answer)}: ${count(documents)} (${roughly(share)})`;
      // The root keeps a few errors from looking like none.
      return { value: documents, figure: documents ? String(documents) : "", shade: Math.sqrt(share), hint, choose };
    };
    drawn = grid("confusion", say("matrix_corner"), cells.map(([cell]) => cell.truth), cells[0].map((cell) => predicted(cell.answer)), cellAt);
    layout.classList.toggle("stacked", cells[0].length > 20);
    fill(matrix, drawn.parts);
    fill(summary, outdated(run), paragraph("run_summary", { ...run, documents: count(run.documents), accuracy: percent(run.accuracy), macro_f1: percent(run.macro_f1) }));
  });
  watch(["run", "truth", "answer"], () => {
    const weight = (cell) => (cell.truth === cell.answer ? 0.5 : cell.documents);
    const worstFirst = cells.flat().sort((one, other) => weight(other) - weight(one));
    const cell = worstFirst.find((cell) => cell.truth === view.truth && (cell.answer ?? "") === view.answer) ?? worstFirst[0];
    const row = cells.findIndex((row) => row.includes(cell));
    drawn.mark(row, cells[row].indexOf(cell));
    fill(list, errorsIn(chosenRun(), cell)).scrollTop = 0;
  });
  const runs = picker("run", matrixRuns.map((run) => run.run), () => chosenRun().run, { section: "testing", truth: undefined, answer: undefined });
  section("testing", runs, summary, layout);
}
