// Unpack Plotly, wire the controls and draw. The page's security policy knows both scripts by hash.

async function unpackLibrary() {
  const packed = Uint8Array.from(atob(byId("library").textContent), (letter) => letter.charCodeAt(0));
  const code = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  document.head.append(element("script", {}, code));
}

function follow(id, show) {
  const picker = byId(id);
  if (!picker) return;
  picker.onchange = () => show(picker);
  return show(picker);
}

byId("metrics").append(
  ...data.metrics.map((row) => element("button", { value: row.metric, title: row.description, onclick: () => showRankings(row) }, row.metric)),
);
showRankings(data.metrics[0]);

await unpackLibrary();
byId("search").oninput = (event) => search(event.target.value);
await follow("class", (picker) => chooseClass(picker.selectedIndex));
await drawHeatMap();
await follow("run", (picker) => showRun(picker.value));
await follow("tune", (picker) => showTuning(picker.value));
document.body.dataset.state = "drawn";
