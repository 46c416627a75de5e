// Each term's rate in a class against its rate elsewhere. The axes are square-root scales, which
// spread the rare terms out and, unlike logarithms, have a place for 0.

const TICKS = [0, 0.001, 0.01, 0.025, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1];
const MOST_LABELS = 45;

// A class's points, each a list of cells with the same counts. The chosen term leads its own.
function pointsOf(number, chosen) {
  const terms = new Set(data.points.find((row) => row.class === number)?.terms);
  if (vocabulary.has(chosen)) terms.add(chosen);
  const cells = [...terms].map((term) => cellOf(term, number));
  const points = [...Map.groupBy(cells, (cell) => `${cell.n11} ${cell.n10}`).values()];
  return points.map((alike) => alike.toSorted((one, other) => (other.term === chosen) - (one.term === chosen)));
}

const plainly = (cell) => say("plainly", { rate: roughly(cell.rate), class: classNames[cell.number], elsewhere: roughly(cell.elsewhere) });

function drawScatter(width, number, chosen) {
  const points = pointsOf(number, chosen);
  const axis = (title, name) => {
    const most = Math.max(0.01, ...points.map(([cell]) => cell[name]));
    return { title, range: [0, most], ticks: TICKS, format: roughly, bend: Math.sqrt };
  };
  const across = axis(say("share_elsewhere"), "elsewhere");
  const up = axis(say("share_in", { class: shortened(classNames[number], 36) }), "rate");
  const choose = (cell) => () => (go({ section: "explore", term: cell.term }), reveal(byId("lookup")));
  const marks = (x, y) => {
    const spots = points.map(([cell]) => ({ cell, x: x(cell.elsewhere), y: y(cell.rate), w: 7, h: 7 }));
    const dots = spots.map(({ cell, x, y }, index) => {
      const terms = points[index].slice(0, 8).map((cell) => cell.term);
      const attributes = { role: "option", "aria-selected": cell.term === chosen, "data-key": `point ${cell.n11} ${cell.n10}` };
      const look = { class: "point", cx: x, cy: y, r: cell.term === chosen ? 7 : 4, fill: COLOURS[cell.rate >= cell.elsewhere ? 0 : 1] };
      return svg("circle", { ...attributes, ...look, onclick: choose(cell) }, svg("title", {}, `${terms.join(", ")}: ${plainly(cell)}`));
    });
    roving(dots, { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }, dots[spots.findIndex((spot) => spot.cell.term === chosen)]);
    const labels = placeLabels(spots.toSorted((one, other) => (other.cell.term === chosen) - (one.cell.term === chosen)), width);
    const end = Math.min(across.range[1], up.range[1]);
    return [
      curve([[x(0), y(0)], [x(end), y(end)]], "#9aa5b1", "2 4"),
      dots.toReversed(),
      labels.map(({ cell, x, y, text }) => svg("text", { class: "label", x, y, "aria-hidden": true, onclick: choose(cell) }, text)),
    ];
  };
  return plot(width, Math.min(600, 1.1 * width), across, up, marks, { role: points.length ? "listbox" : "img" });
}

// Label the spots in order, each on a side where it covers no spot and no earlier label.
function placeLabels(spots, width) {
  const overlap = (one, other) => 2 * Math.abs(one.x - other.x) < one.w + other.w && 2 * Math.abs(one.y - other.y) < one.h + other.h;
  const labels = [];
  for (const { cell, x, y } of spots) {
    const text = shortened(cell.term, 26);
    const [w, h] = [widthOf(text) + 4, 19];
    const isFree = (box) => box.x > MARGIN.left + w / 2 && box.x < width - w / 2 && ![...spots, ...labels].some((other) => overlap(box, other));
    const sides = [[w / 2 + 7, 0], [-w / 2 - 7, 0], [0, -16], [0, 16]];
    const box = sides.map(([right, down]) => ({ cell, text, x: x + right, y: y + down, w, h })).find(isFree);
    if (box && labels.push(box) === MOST_LABELS) break;
  }
  return labels;
}
