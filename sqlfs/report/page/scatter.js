// Each term's rate in a class against its rate elsewhere. The axes are square-root scales, which
// spread the rare terms out and, unlike logarithms, have a place for 0.

const PLOT = { height: 600, margin: { l: 76, r: 16, t: 10, b: 52 }, labels: 45 };
const TICKS = [0, 0.001, 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1];

function drawScatter(number, chosen) {
  const plotted = data.counts.filter((cell) => cell.class === number && (cell.plotted || cell === chosen));
  // Terms with the same counts share a point.
  const points = [...Map.groupBy(plotted, (cell) => `${cell.n11} ${cell.n10}`).values()].map((alike) => {
    const cell = alike.includes(chosen) ? chosen : alike[0];
    const terms = alike.slice(0, 8).map((cell) => label(cell.term)).join(", ") + (alike.length > 8 ? ", …" : "");
    return { cell, terms, x: Math.sqrt(cell.rate_elsewhere), y: Math.sqrt(cell.rate) };
  });
  const cells = points.map((point) => point.cell);
  const range = (name) => {
    const most = Math.max(0.1, ...points.map((point) => point[name]));
    return [-0.03 * most, 1.08 * most];
  };
  const ranges = { x: range("x"), y: range("y") };
  const axis = (name, text) => {
    const ticks = TICKS.filter((tick) => !tick || Math.sqrt(tick) > 0.07 * ranges[name][1]);
    return { range: ranges[name], tickvals: ticks.map(Math.sqrt), ticktext: ticks.map(percent), title: { text, standoff: 14 }, automargin: false, gridcolor: "#edf0f3", zeroline: false };
  };
  const trace = {
    mode: "markers",
    x: points.map((point) => point.x),
    y: points.map((point) => point.y),
    text: points.map(({ cell, terms }) => `<b>${terms}</b><br>${percent(cell.rate)} here, ${percent(cell.rate_elsewhere)} elsewhere`),
    hoverinfo: "text",
    marker: {
      color: cells.map((cell) => COLOURS[cell.direction > 0 ? 0 : 1]),
      size: cells.map((cell) => (cell === chosen ? 14 : 7)),
      opacity: cells.map((cell) => (cell === chosen ? 1 : 0.7)),
      line: { color: "#1c2733", width: cells.map((cell) => (cell === chosen ? 2 : 0)) },
    },
  };
  const layout = {
    height: PLOT.height,
    margin: PLOT.margin,
    xaxis: axis("x", "Share of the other classes' documents"),
    yaxis: axis("y", `Share of the documents of ${label(classNames[number])}`),
    shapes: [{ type: "line", x0: 0, y0: 0, x1: 1, y1: 1, layer: "below", line: { color: "#9aa5b1", width: 1, dash: "dot" } }],
    annotations: placeLabels(points.toSorted((one, other) => (other.cell === chosen) - (one.cell === chosen)), ranges),
  };
  return draw("scatter", [trace], layout, (point) => choose(cells[point.pointIndex].term, number));
}

// Label the points in order, each on a side where it covers no point and no earlier label.
function placeLabels(points, ranges) {
  const width = byId("scatter").clientWidth - PLOT.margin.l - PLOT.margin.r;
  const height = PLOT.height - PLOT.margin.t - PLOT.margin.b;
  const along = (value, [from, to], length) => ((value - from) / (to - from)) * length;
  const spots = points.map(({ x, y }) => ({ x: along(x, ranges.x, width), y: along(y, ranges.y, height), w: 5, h: 5 }));
  const overlap = (one, other) => 2 * Math.abs(one.x - other.x) < one.w + other.w && 2 * Math.abs(one.y - other.y) < one.h + other.h;
  const taken = [...spots];
  const labels = [];
  for (const [index, { cell, x, y }] of points.entries()) {
    const [spot, w, h] = [spots[index], widthOf(cell.term) + 4, 16];
    const box = [[w / 2 + 8, 0], [-w / 2 - 8, 0], [0, 15], [0, -15]]
      .map(([xshift, yshift]) => ({ x: spot.x + xshift, y: spot.y + yshift, w, h, xshift, yshift }))
      .find((box) => box.x > w / 2 && box.x < width - w / 2 && !taken.some((other) => overlap(box, other)));
    if (!box || labels.length === PLOT.labels) continue;
    taken.push(box);
    labels.push({ x, y, xshift: box.xshift, yshift: box.yshift, text: label(cell.term), showarrow: false, xanchor: "center", yanchor: "middle" });
  }
  return labels;
}
