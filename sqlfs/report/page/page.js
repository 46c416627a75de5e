// The data, and what every section draws with. Corpus text enters the page only through `element`,
// which makes text nodes, and `label`, which escapes the markup that Plotly understands.

const byId = (id) => document.getElementById(id);

const data = Object.fromEntries(
  Object.entries(JSON.parse(byId("data").textContent)).map(([name, [columns, rows]]) => [
    name,
    rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))),
  ]),
);
const classNames = data.classes.map((row) => row.class);

// Okabe and Ito's colours, which stay apart under every common colour blindness.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const SHADES = [[0, "#f7fafc"], [0.5, "#7db8dc"], [1, "#08467c"]];
const FONT = getComputedStyle(document.body).fontFamily;

const count = (number) => number.toLocaleString("en");
const percent = (share) => share.toLocaleString("en", { style: "percent", maximumSignificantDigits: 3 });
const roughly = (share) => (share < 0.1 ? `${(100 * share).toFixed(1)}%` : `${(100 * share).toFixed(0)}%`);
const shortened = (text, most = 26) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);
const label = (text) => shortened(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${FONT}`;
const widthOf = (text) => ruler.measureText(shortened(text)).width;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function bar(name, figure, length, onclick) {
  const made = element("button", { className: "bar", title: name, onclick }, element("span", {}, name), element("small", {}, figure));
  made.style.setProperty("--length", length ?? 0);
  return made;
}

async function draw(id, traces, layout, onclick) {
  const chart = await Plotly.react(
    id,
    traces,
    { font: { family: FONT, size: 12, color: "#1c2733" }, hovermode: "closest", dragmode: false, ...layout },
    { displayModeBar: false, responsive: true },
  );
  chart.removeAllListeners("plotly_click");
  if (onclick) chart.on("plotly_click", (event) => onclick(event.points[0]));
}

// A grid of shaded cells. `cellAt(row, column)` gives a cell's shade, figure and hint.
function drawGrid(id, { rows, columns, rowHeight, cellAt, onclick }) {
  const left = Math.max(...rows.map(widthOf)) + 12;
  const widest = Math.max(...columns.map(widthOf));
  const room = byId(id).parentElement.clientWidth - left - 10;
  const cellWidth = Math.max(room / columns.length, 14);
  const upright = widest + 8 > cellWidth;
  const top = (upright ? widest : 14) + 12;
  const cells = rows.map((_, row) => columns.map((_, column) => cellAt(row, column)));
  const each = (name) => cells.map((row) => row.map((cell) => cell[name]));
  const axis = (names) => ({
    tickvals: [...names.keys()],
    ticktext: names.map(label),
    tickfont: { size: cellWidth < 16 ? 11 : 12 },
    ticks: "",
    ticklabelstandoff: 3,
    showgrid: false,
    zeroline: false,
    automargin: true,
  });
  const trace = {
    type: "heatmap",
    z: each("shade"),
    text: each("figure"),
    hovertext: each("hint"),
    hoverinfo: "text",
    texttemplate: cellWidth >= 24 ? "%{text}" : "",
    textfont: { size: rowHeight > 40 ? 14 : 11 },
    colorscale: SHADES,
    zmin: 0,
    zmax: 1,
    showscale: false,
    xgap: 1,
    ygap: 1,
  };
  const layout = {
    width: left + cellWidth * columns.length + 10,
    height: top + (cellWidth < 16 ? 14 : rowHeight) * rows.length + 6,
    margin: { l: left, t: top, r: 10, b: 6 },
    xaxis: { ...axis(columns), side: "top", tickangle: upright ? -90 : 0 },
    yaxis: { ...axis(rows), autorange: "reversed" },
  };
  return draw(id, [trace], layout, (point) => onclick(point.y, point.x));
}
