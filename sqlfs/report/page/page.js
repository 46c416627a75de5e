// The data, the strings, and what every section is made of. Corpus text enters the page only as
// text nodes and attribute values.

const byId = (id) => document.getElementById(id);

const setup = JSON.parse(byId("setup").textContent);
const data = Object.fromEntries(
  Object.entries(JSON.parse(byId("data").textContent)).map(([name, [columns, rows]]) => [
    name,
    rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]]))),
  ]),
);
const [corpus] = data.overview;
const classNames = data.classes.map((row) => row.class);

const say = (key, values) => setup.strings[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
// A split of the corpus is stored in English.
for (const run of [...data.runs, ...data.trials]) {
  const split = run.tested_on.match(/^(?:(?<folds>\d+) folds|holdout (?<share>[\d.]+)), seed (?<seed>\S+)$/)?.groups;
  if (split) run.tested_on = say(split.folds ? "folds" : "holdout", split);
}

const count = (number) => number.toLocaleString("en");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const shortened = (text, most) => ([...text].length > most ? [...text].slice(0, most - 1).join("") + "…" : text);

// A share in few digits, which is 0% or 100% only if that is exact.
function roughly(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share > 0.995 && share < 1) return ">99%";
  return `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
}

// A list that alternates keys and values, as a Map.
const paired = (list) => new Map(list.flatMap((key, index) => (index % 2 ? [] : [[key, list[index + 1]]])));

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  return fill(node, children);
}

const html = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const paragraph = (key, values) => html("p", {}, say(key, values));
const button = (text, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, text);
const command = (text) => html("code", {}, text);
const outdated = (run) => !run.is_current && html("p", { class: "outdated" }, say("outdated", run));

// The strings `id` and `id_about` are its heading and its first words.
function section(id, ...children) {
  const key = id.replace("-", "_");
  const onclick = (event) => (event.preventDefault(), go({ section: id }), byId(id).scrollIntoView());
  document.querySelector("nav").append(html("a", { href: `#${id}`, onclick }, say(key)));
  document.querySelector("main").append(html("section", { id }, html("h2", {}, say(key)), paragraph(`${key}_about`), children));
}

// Make `items` one stop for Tab. `steps` says how far each arrow key moves among them.
function roving(items, steps, first) {
  for (const [index, item] of items.entries()) {
    item.tabIndex = item === (first ?? items[0]) ? 0 : -1;
    item.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") item.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      else if (event.key in steps && !event.altKey) items[index + steps[event.key]]?.focus();
      else return;
      event.preventDefault();
    });
    item.addEventListener("focus", () => items.forEach((other) => (other.tabIndex = other === item ? 0 : -1)));
  }
}
