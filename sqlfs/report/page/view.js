// What the reader has chosen. It lives in the address, as in #explore?class=A&term=red, so that
// reload, Back and a link all give the same view.

let view = {};
const watchers = [];

function readAddress() {
  const [, section, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { ...Object.fromEntries(new URLSearchParams(query)), section };
}

// Call `draw` now, and whenever one of the view's `keys` changes.
function watch(keys, draw) {
  watchers.push({ keys, draw });
  draw();
}

// A control that is drawn again keeps the focus, by its `data-key`.
function keepingFocus(draw) {
  const focused = document.activeElement;
  draw();
  if (focused.isConnected || !focused.dataset.key) return;
  [...document.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused.dataset.key)?.focus({ preventScroll: true });
}

function adopt(next) {
  const former = view;
  view = next;
  keepingFocus(() => watchers.forEach(({ keys, draw }) => keys.some((key) => former[key] !== next[key]) && draw()));
}

// Typing and dragging make many small changes, which are `passing`: Back skips them.
function go(changes, { passing = false } = {}) {
  adopt({ ...view, ...changes });
  const chosen = Object.entries(view).filter(([key, value]) => key !== "section" && value !== undefined);
  const address = `#${view.section}${chosen.length ? "?" : ""}${new URLSearchParams(chosen)}`;
  if (address !== location.hash) history[passing ? "replaceState" : "pushState"](null, "", address);
}

// A choice among `names`, which the view holds under `key`. `chosen` gives the one in force.
function picker(key, names, chosen, changes) {
  const onchange = (event) => go({ ...changes, [key]: names[event.target.selectedIndex] });
  const select = html("select", { id: key, onchange }, names.map((name) => html("option", { value: name }, name)));
  watch([key], () => (select.selectedIndex = names.indexOf(chosen())));
  return names.length > 1 && html("label", {}, say(key), " ", select);
}

// Bring a result on screen, if its top is not there.
function reveal(node) {
  const { top } = node.getBoundingClientRect();
  if (top < 44 || top > innerHeight - 160) node.scrollIntoView();
}
