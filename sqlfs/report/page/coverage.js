// Accuracy against coverage in the chosen run, with a cut-off to drag.

const steps = () => data.coverage.filter((step) => step.run === chosenRun().run);
const chosenCut = () => Math.min(Math.max(Math.round(view.cut) || 0, 0), 100);
const chosenStep = () => steps().find((step) => step.cut >= chosenCut());

function showCoverage() {
  const cutAt = (cut) => go({ section: "coverage", cut: String(cut) }, { passing: true });
  const slider = html("input", { id: "cut", type: "range", min: 0, max: 100, oninput: () => cutAt(slider.value) });
  const outcome = html("div", { id: "cut-outcome", role: "status" });
  watch(["run", "cut"], () => {
    const [cut, step] = [chosenCut(), chosenStep()];
    slider.value = cut;
    const figures = step && { cut, coverage: percent(step.coverage), accuracy: percent(step.accuracy), run: step.run };
    fill(
      outcome,
      outdated(chosenRun()),
      html("p", {}, step ? say("cut_outcome", figures) : say("cut_too_high"), " ", command(`sqlfs classify FILE --min-confidence ${cut / 100}`)),
    );
  });
  let across;
  const drawn = chart("coverage-chart", ["run", "cut"], (width) => {
    const up = shareAxis(say("accuracy"), [1, ...steps().map((step) => step.accuracy)]);
    return plot(width, 320, shareAxis(say("answered"), [0, 1]), up, (x, y) => {
      const step = chosenStep();
      across = x;
      return [
        curve(steps().map((step) => [x(step.coverage), y(step.accuracy)]), COLOURS[0]),
        step && curve([[x(step.coverage), MARGIN.top], [x(step.coverage), 320 - MARGIN.bottom]], COLOURS[1], "4 3"),
        step && svg("circle", { cx: x(step.coverage), cy: y(step.accuracy), r: 8, fill: COLOURS[1] }),
      ];
    });
  });
  const drag = (event) => {
    if (!event.buttons || !steps().length) return;
    drawn.setPointerCapture(event.pointerId);
    const distance = (step) => Math.abs(across(step.coverage) - (event.clientX - drawn.getBoundingClientRect().left));
    cutAt(steps().reduce((best, step) => (distance(step) < distance(best) ? step : best)).cut);
  };
  for (const type of ["pointerdown", "pointermove"]) drawn.addEventListener(type, drag);
  const columns = [shares("cut", (step) => step.cut / 100), shares("answered", (step) => step.coverage), shares("accuracy")];
  section("coverage", html("label", {}, say("cut"), " ", slider), outcome, drawn, takeaway("coverage", () => sheetOf(columns, steps()), drawn));
}
