// The frame that every chart is drawn in.

// Okabe and Ito's colours, which stay apart under every common colour blindness.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const MARGIN = { left: 62, right: 18, top: 12, bottom: 46 };

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
const widthOf = (text) => ruler.measureText(text).width;

// A node that `draw(width)` fills when one of the view's `keys`, or its width, changes.
function chart(id, keys, draw) {
  const node = html("div", { id, class: "chart" });
  let width = 0;
  const redraw = () => width && fill(node, draw(width));
  watch(keys, redraw);
  node.fit = () => {
    if (node.clientWidth === width || matchMedia("print").matches) return;
    width = node.clientWidth;
    keepingFocus(redraw);
  };
  addEventListener("resize", node.fit);
  return node;
}

// An axis has a `title`, a `range`, `ticks`, their `format`, and a `bend` if it is not linear.
function scale({ range, bend = (value) => value }, from, to) {
  const [low, high] = range.map(bend);
  return (value) => from + (to - from) * (high > low ? 0.03 + (0.94 * (bend(value) - low)) / (high - low) : 0.5);
}

// `marks(x, y)` draws the content, given each axis's function from a value to a place.
function plot(width, height, across, up, marks, attributes = { role: "img" }) {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const [x, y] = [scale(across, left, right), scale(up, bottom, top)];
  const spaced = ({ ticks, range }, place, room) =>
    ticks
      .filter((tick) => tick >= range[0] && tick <= range[1])
      .reduce((kept, tick) => (Math.abs(place(tick) - place(kept.at(-1))) < room ? kept : [...kept, tick]), []);
  const axes = [
    spaced(across, x, 52).map((tick) => [
      svg("line", { x1: x(tick), x2: x(tick), y1: top, y2: bottom }),
      svg("text", { x: x(tick), y: bottom + 14 }, across.format(tick)),
    ]),
    spaced(up, y, 28).map((tick) => [
      svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: left - 22, y: y(tick) }, up.format(tick)),
    ]),
    svg("text", { x: (left + right) / 2, y: height - 10 }, across.title),
    svg("text", { transform: `translate(9 ${(top + bottom) / 2}) rotate(-90)` }, up.title),
  ];
  const frame = { viewBox: `0 0 ${width} ${height}`, "aria-label": `${up.title} / ${across.title}`, ...attributes };
  return svg("svg", frame, svg("g", { class: "axes", "aria-hidden": true }, axes), marks(x, y));
}

// An axis of shares that spans some values, in round steps.
function shareAxis(title, values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = [0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2].find((step) => (high - low) / step <= 6);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { title, ticks, range: [ticks[0], ticks.at(-1)], format: (share) => `${Number((100 * share).toFixed(1))}%` };
}

const curve = (places, stroke, dashes) => svg("polyline", { points: places.join(" "), stroke, "stroke-dasharray": dashes, class: "curve" });

// Each entry is a mark, drawn around (12, 6), and its meaning.
const legend = (entries) =>
  html("ul", { class: "legend" }, entries.map(([mark, text]) => html("li", {}, svg("svg", { width: 24, height: 12, "aria-hidden": true }, mark), text)));
