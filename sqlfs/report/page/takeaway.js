// Taking tables and charts away: to the clipboard, as CSV, and as images.

const FORMULA = new RegExp(`^(?:${setup.formula})`);
const defused = (value) => (typeof value === "string" && FORMULA.test(value) ? `'${value}` : String(value ?? ""));

function delimited(rows, delimiter) {
  const quoted = (text) => (/[",\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => row.map(defused).map(quoted).join(delimiter) + "\r\n").join("");
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The copy event works on a plain-HTTP intranet too, where navigator.clipboard does not.
function copy(rows) {
  const table = html("table", {}, rows.map((row) => html("tr", {}, row.map((value) => html("td", {}, defused(value))))));
  const write = (event) => {
    event.clipboardData.setData("text/html", table.outerHTML);
    event.clipboardData.setData("text/plain", delimited(rows, "\t"));
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  return document.execCommand("copy");
}

// The browser paints the node, with the page's style, inside an SVG image.
async function saveImage(name, node) {
  const [width, height] = [node.scrollWidth + 24, node.scrollHeight + 24];
  const sheet = html("div", { class: "sheet" }, document.querySelector("style").cloneNode(true), node.cloneNode(true));
  const source = new XMLSerializer().serializeToString(svg("svg", { width, height }, svg("foreignObject", { width, height }, sheet)));
  const image = new Image();
  // XML cannot hold control characters.
  image.src = `data:image/svg+xml,${encodeURIComponent(source.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "").toWellFormed())}`;
  await image.decode();
  const canvas = html("canvas", { width: 2 * width, height: 2 * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(`${name}.png`, blob));
}

// The buttons under a table or chart. `rows` gives its data, headings first; `picture` is the node.
function takeaway(name, rows, picture) {
  const status = html("span", { role: "status" });
  return html(
    "div",
    { class: "takeaway" },
    status,
    button(say("copy"), () => copy(rows()) && fill(status, say("copied"))),
    // Without the byte-order mark, Excel garbles Chinese.
    button(say("save_csv"), () => download(`${name}.csv`, new Blob(["\ufeff", delimited(rows(), ",")], { type: "text/csv" }))),
    picture && button(say("save_image"), () => saveImage(name, picture)),
  );
}
