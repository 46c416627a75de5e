// Draw the sections that have data, and follow the address.

function followAddress() {
  adopt(readAddress());
  if (view.section) byId(view.section)?.scrollIntoView();
}

view = readAddress();
showFigures();
showClasses();
showRankings();
if (data.phrases.length) showPhrases();
if (data.overall.length) showOverall();
showExplorer();
if (data.heat_rows.length) showHeatMap();
if (setup.period) showTrends();
if (data.pairs.length) showPairs();
if (labelRuns.length) showLabels();
if (matrixRuns.length) showErrors(), showCoverage();
if (data.trials.length) showTuning();
if (data.findings.length) showAudit();
if (!(data.runs.length && data.trials.length && data.findings.length)) document.querySelector("main").append(html("footer", {}, say("more_sections")));
for (const node of document.querySelectorAll(".chart")) node.fit();

followAddress();
addEventListener("popstate", followAddress);
// Paper cannot be unfolded.
addEventListener("beforeprint", () => document.querySelectorAll("#labelling details").forEach((node) => (node.open = true)));
document.body.dataset.state = "drawn";
