// The rankings, the search, the heat map and the evidence for one term.

const cellsOf = Map.groupBy(data.counts, (cell) => cell.term);

function showRankings({ metric, scope, description }) {
  for (const button of byId("metrics").children) button.ariaPressed = button.value === metric;
  byId("metric-description").textContent = description + (scope === "class" ? "" : ", over all classes");
  const lists = Map.groupBy(data.rankings.filter((row) => row.metric === metric), (row) => row.class);
  const entry = (row) => bar(row.term, row.score, row.bar, () => visit(row.term, row.class));
  byId("rankings").replaceChildren(
    ...classNames.map((name, number) =>
      element("div", {}, element("h3", { title: name }, name), ...(lists.get(number)?.map(entry) ?? ["No term marks it."])),
    ),
  );
}

function visit(term, number) {
  byId("explore").scrollIntoView();
  return choose(term, number);
}

// Show a term in a class or, failing that, in the class that uses it most.
function choose(term, number) {
  const cells = cellsOf.get(term).toSorted((one, other) => one.place - other.place);
  const cell = cells.find((cell) => cell.class === number) ?? cells[0];
  // The page may lack some of a term's classes, so the list stops at the first gap.
  const leading = cells.filter((cell, index) => cell.place === index + 1).slice(0, 5);
  const inClass = (other) => bar(classNames[other.class], percent(other.rate), other.rate, () => choose(term, other.class));
  byId("class").selectedIndex = cell.class;
  byId("evidence").replaceChildren(
    element("h3", {}, term),
    element("p", {}, `In ${percent(cell.rate)} of the documents of ${classNames[cell.class]}, and ${percent(cell.rate_elsewhere)} of the rest.`),
    fourCounts(cell),
    ...passages(cell),
    ...(leading.length ? [element("h4", {}, "Classes that use it most"), ...leading.map(inClass)] : []),
  );
  return drawScatter(cell.class, cell);
}

function chooseClass(number) {
  const first = data.rankings.find((row) => row.metric === data.metrics[0].metric && row.class === number);
  if (first) return choose(first.term, number);
  byId("evidence").replaceChildren();
  return drawScatter(number);
}

function fourCounts(cell) {
  const row = (tag, heading, ...values) =>
    element("tr", {}, element("th", {}, heading), ...values.map((value) => element(tag, {}, value)));
  return element(
    "table",
    {},
    row("th", "Documents", shortened(classNames[cell.class]), "Elsewhere"),
    row("td", "With it", count(cell.n11), count(cell.n10)),
    row("td", "Without", count(cell.n01), count(cell.n00)),
  );
}

function passages({ term, class: number }) {
  if (!data.passages.length) return [];
  const pattern = new RegExp(`(${term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i");
  const marked = (text) => text.split(pattern).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
  const quotes = data.passages
    .filter((row) => row.term === term && row.class === number)
    .map((row) => element("blockquote", {}, ...marked(row.passage), element("small", {}, row.name)));
  const none = element("small", {}, "Only the leading terms are quoted here. The command “sqlfs term” quotes any.");
  return [element("h4", {}, "Passages"), ...(quotes.length ? quotes : [none])];
}

function search(typed) {
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const wanted = folded(typed).trim();
  if (!wanted) return byId("matches").replaceChildren();
  const found = [...cellsOf.keys()].filter((term) => folded(term).includes(wanted));
  found.sort((one, other) => one.length - other.length);
  const buttons = found.slice(0, 10).map((term) => element("button", { onclick: () => choose(term) }, shortened(term)));
  const none = element("small", {}, `Not among the ${count(cellsOf.size)} leading and common terms on this page.`);
  byId("matches").replaceChildren(...(found.length ? buttons : [none]));
  if (found.length) choose(found[0]);
}

function drawHeatMap() {
  const rows = data.heat_rows;
  if (!rows.length) return byId("heat-map").replaceChildren("No term marks a class.");
  return drawGrid("heat-map", {
    rows: rows.map((row) => row.term),
    columns: classNames,
    rowHeight: 20,
    cellAt(row, column) {
      const { term, rates, shades } = rows[row];
      return {
        shade: shades[column],
        figure: rates[column] ? roughly(rates[column]) : "",
        hint: `${label(term)}: in ${percent(rates[column])} of ${label(classNames[column])}`,
      };
    },
    onclick: (row, column) => visit(rows[row].term, column),
  });
}
