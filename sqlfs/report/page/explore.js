// The scatter, the search, and the evidence for the term in the search box.

const chosenClass = () => Math.max(classNames.indexOf(view.class), 0);
const folded = (text) => text.normalize("NFKC").toLowerCase().trim();
let spellings;

// The terms by their folded forms. It is made for the first search.
const searchable = () => (spellings ??= Map.groupBy(vocabulary.keys(), folded));

// What the box holds. Until the reader chooses, that is the class's best term.
const typed = () => view.term ?? data.rankings.find((row) => row.metric === data.metrics[0].metric && row.class === chosenClass())?.term ?? "";
const chosenTerm = () => (vocabulary.has(typed()) ? typed() : searchable().get(folded(typed()))?.[0]);

function visit(term, number) {
  go({ section: "explore", term, class: classNames[number] });
  byId("explore").scrollIntoView();
  reveal(byId("lookup"));
  byId("evidence").focus({ preventScroll: true });
}

const termPills = (terms) => html("div", { class: "pills" }, terms.map((term) => button(term, () => visit(term, chosenClass()))));

function matches() {
  const [wanted, term] = [folded(view.term ?? ""), chosenTerm()];
  if (!wanted) return [];
  const longer = [...searchable()].flatMap(([spelling, terms]) => (spelling.includes(wanted) ? terms : []));
  const others = longer.filter((other) => other !== term).slice(0, 8);
  return [term === undefined && paragraph("not_found", { ...corpus, term: typed() }), others.length > 0 && termPills(others)];
}

function evidence(term, number) {
  const cell = cellOf(term, number);
  const counts = [
    { documents: say("with_it"), in_class: cell.n11, elsewhere: cell.n10 },
    { documents: say("without_it"), in_class: cell.n01, elsewhere: cell.n00 },
  ];
  const alike = pointsOf(number, term).find(([first]) => first.term === term).slice(1);
  const inClass = (name, row) => button(barred(row.rate, name), () => visit(term, row.number), { class: "term" });
  const users = [{ ...classColumn(), show: inClass }, figures("documents", (row) => row.n11), rates("share", (row) => row.rate)];
  return [
    html("h3", {}, term),
    html("p", {}, plainly(cell)),
    bareTable([words("documents"), figures("in_class"), figures("elsewhere")], counts, { id: "counts" }),
    alike.length > 0 && [html("h4", {}, say("same_point")), termPills(alike.map((cell) => cell.term))],
    setup.quoting && cell.n11 > 0 && passages(cell),
    html("h4", {}, say("most_used_in")),
    bareTable(users, cellsOf(term).slice(0, 5)),
  ];
}

function passages({ term, number }) {
  const quote = ({ name, parts: [before, own, after] }) => html("blockquote", {}, before, html("mark", {}, own), after, html("small", {}, name));
  const quotes = data.passages.filter((row) => row.term === term && row.class === number).map(quote);
  return [html("h4", {}, say("passages")), quotes.length ? quotes : paragraph("no_passages")];
}

function showExplorer() {
  let isComposing = false;
  // What an input method shows while it composes is not yet a word.
  const search = () => go({ section: "explore", term: isComposing ? "" : box.value }, { passing: true });
  const box = html("input", {
    id: "search",
    type: "search",
    placeholder: say("search"),
    "aria-label": say("search"),
    oninput: search,
    oncompositionstart: () => (isComposing = true),
    oncompositionend: () => ((isComposing = false), search()),
  });
  const [found, panel] = [html("div", { id: "matches", role: "status" }), html("div", { id: "evidence", tabindex: -1 })];
  watch(["class", "term"], () => {
    if (!isComposing && box.value !== typed()) box.value = typed();
    fill(found, matches());
    fill(panel, chosenTerm() !== undefined && evidence(chosenTerm(), chosenClass()));
  });
  const key = [0, 1].map((side) => [svg("circle", { cx: 12, cy: 6, r: 4, fill: COLOURS[side] }), say(side ? "rarer_here" : "commoner_here")]);
  const scatter = chart("scatter", ["class", "term"], (width) => [drawScatter(width, chosenClass(), chosenTerm()), legend(key)]);
  const sheet = () => sheetOf([words("term"), classColumn(), ...rateColumns()], pointsOf(chosenClass()).flat());
  const classes = picker("class", classNames, () => classNames[chosenClass()], { section: "explore" });
  section(
    "explore",
    html("div", { class: "split" }, html("div", {}, classes, scatter, takeaway("scatter", sheet, scatter)), html("div", { id: "lookup" }, box, found, panel)),
  );
}
