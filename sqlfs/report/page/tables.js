// Tables, and grids of shaded cells.

// A column has a `heading`, a row's `value` for a spreadsheet, and a way to `show` that.
const column = (kind, show) => (key, value = (row) => row[key]) => ({ heading: say(key), value, kind, show });
const words = column("words", (text) => text);
const quotation = column("quote", (text) => text);
const figures = column("number", (number) => (Number.isInteger(number) ? count(number) : number));
const scores = column("number minor", (score) => score);
const shares = column("number", percent);
const rates = column("number", roughly);

const sheetOf = (columns, rows) => [columns.map((each) => each.heading), ...rows.map((row) => columns.map((each) => each.value(row)))];

function bareTable(columns, rows, attributes) {
  const cell = ({ heading, value, kind, show }, row) =>
    html("td", { class: kind, "data-heading": heading }, value(row) !== null && show(value(row), row));
  return html(
    "table",
    { class: columns.length > 4 || columns.some((each) => each.kind === "quote") ? "broad" : undefined, ...attributes },
    html("thead", {}, html("tr", {}, columns.map(({ heading, kind }) => html("th", { class: kind, scope: "col" }, heading)))),
    html("tbody", {}, rows.map((row) => html("tr", {}, columns.map((each) => cell(each, row))))),
  );
}

const table = (name, columns, rows) => [bareTable(columns, rows), takeaway(name, () => sheetOf(columns, rows))];

// A text on a bar whose length is a share.
const barred = (length, ...children) => html("span", { class: "bar", style: `--length: ${length}` }, children);

// At every lightness, black or white has the contrast that small text needs.
function shading(shade) {
  const lightness = Math.round(98 - 72 * shade);
  return `background: hsl(205 70% ${lightness}%); color: ${lightness > 43 ? "black" : "white"}`;
}

// `cellAt(row, column)` gives a cell's `value`, `figure`, `shade`, `hint` and `choose`.
function grid(name, corner, rows, columns, cellAt) {
  const cells = rows.map((_, row) => columns.map((_, column) => cellAt(row, column)));
  const nodes = cells.map((row) =>
    row.map(({ figure, shade, hint, choose }) => html("td", { title: hint, "aria-label": hint, style: shading(shade), onclick: choose }, figure)),
  );
  roving(nodes.flat(), { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns.length, ArrowDown: columns.length });
  const widest = (names) => Math.max(...names.map(widthOf));
  const digits = Math.max(2, ...cells.flat().map((cell) => cell.figure.length));
  const drawn = html(
    "table",
    {
      id: name,
      role: "grid",
      "aria-label": corner,
      class: widest(columns) * columns.length > 560 ? "grid upright" : "grid",
      style: `--columns: ${columns.length}; --digits: ${digits}; --names: ${Math.min(Math.max(widest(rows) + 20, 76), 260)}px`,
    },
    html("thead", {}, html("tr", {}, html("th", {}, corner), columns.map((name) => html("th", { scope: "col" }, html("span", {}, name))))),
    html("tbody", {}, nodes.map((row, index) => html("tr", {}, html("th", { scope: "row" }, rows[index]), row))),
  );
  const sheet = () => [[corner, ...columns], ...cells.map((row, index) => [rows[index], ...row.map((cell) => cell.value)])];
  return {
    parts: [html("div", { class: "wide" }, drawn), takeaway(name, sheet, drawn)],
    mark(row, column) {
      drawn.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
      nodes[row]?.[column]?.setAttribute("aria-selected", true);
    },
  };
}
