// The lists of terms and phrases, and the counts behind a term.

const vocabulary = new Map(data.vocabulary.flatMap((row) => row.terms.map((term) => [term, row])));

// The four counts of something that is in `docs` documents, `n11` of them in a class.
function cellWith(term, number, n11, docs) {
  const size = data.classes[number].docs;
  const [n10, others] = [docs - n11, corpus.documents - size];
  return { term, number, n11, n10, n01: size - n11, n00: others - n10, rate: n11 / size, elsewhere: others ? n10 / others : 0 };
}

function cellOf(term, number) {
  const { docs, counts } = vocabulary.get(term);
  return cellWith(term, number, paired(counts).get(number) ?? 0, docs);
}

// A term's cells in the classes that have it, the highest rate first.
const cellsOf = (term) =>
  [...paired(vocabulary.get(term).counts).keys()].map((number) => cellOf(term, number)).sort((one, other) => other.rate - one.rate);

const rateColumns = () => [rates("in_class", (row) => row.rate), rates("elsewhere")];
const classColumn = () => words("class", (row) => classNames[row.number]);
const termButton = (term, row) => button(barred(row.rate, term), () => visit(term, row.number), { class: "term" });

// A table for each class, and one sheet of them all.
function listsByClass(name, first, rows, metric) {
  const columns = [first, ...rateColumns(), { ...scores("score"), heading: metric }];
  const lists = Map.groupBy(rows, (row) => row.number);
  const list = (name, number) =>
    html("div", {}, html("h3", {}, name), lists.has(number) ? bareTable(columns, lists.get(number)) : paragraph("unmarked"));
  const drawn = html("div", { id: name, class: "lists" }, classNames.map(list));
  return [drawn, takeaway(name, () => sheetOf([classColumn(), ...columns], rows), drawn)];
}

function showRankings() {
  const [about, lists] = [html("p", { id: "metric-about" }), html("div")];
  const buttons = data.metrics.map(({ metric }) => button(metric, () => go({ section: "top-terms", metric }), { value: metric }));
  watch(["metric"], () => {
    const { metric, description } = data.metrics.find((row) => row.metric === view.metric) ?? data.metrics[0];
    for (const each of buttons) each.setAttribute("aria-pressed", each.value === metric);
    fill(about, `metric_${metric}` in setup.strings ? say(`metric_${metric}`, corpus) : description);
    const rows = data.rankings.filter((row) => row.metric === metric).map((row) => ({ ...row, ...cellOf(row.term, row.class) }));
    fill(lists, listsByClass("rankings", { ...words("term"), show: termButton }, rows, metric));
  });
  section("top-terms", html("div", { class: "pills", role: "group", "aria-label": say("metric") }, say("metric"), buttons), about, lists);
}

function showOverall() {
  const rows = data.overall.map((row) => ({ ...row, ...(cellsOf(row.term)[0] ?? cellOf(row.term, 0)) }));
  const mostUsed = { ...classColumn(), heading: say("most_used_in") };
  const columns = [{ ...words("term"), show: termButton }, mostUsed, ...rateColumns(), { ...scores("score"), heading: "ig" }];
  section("overall", bareTable(columns, rows, { class: "narrow" }), takeaway("overall", () => sheetOf(columns, rows)));
}

function showPhrases() {
  const rows = data.phrases.map((row) => ({ ...row, ...cellWith(row.term, row.class, row.n11, row.docs) }));
  const phrase = { ...words("phrase", (row) => row.term), show: (text, row) => barred(row.rate, text) };
  section("phrases", listsByClass("phrase-lists", phrase, rows, "chi2"));
}
