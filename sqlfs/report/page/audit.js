// The findings of saved audits, each kind with what to do about it.

const RELABEL = ["sqlfs audit -o review.xlsx", "sqlfs relabel review.xlsx"];
// The strings that head a kind's other class and its score, and the commands that mend it.
const KINDS = {
  boilerplate: { score: "share", mend: ["sqlfs load --strip-boilerplate"] },
  duplicate: { other: "repeats", score: "likeness", mend: ["sqlfs load SOURCE --replace --dedupe"] },
  mislabelled: { other: "likelier_class", score: "doubt", mend: RELABEL },
  missing: { other: "missing_class", score: "confidence", mend: RELABEL },
  "near-duplicate": { other: "resembles", score: "likeness", mend: ["sqlfs remove NAME"] },
};
const FINDINGS_AT_FIRST = 10;

const excerptColumn = () => (setup.quoting ? [quotation("text", (row) => row.excerpt)] : []);

function findingsOf(kind, rows) {
  const { other, score, mend } = KINDS[kind];
  const key = `kind_${kind.replace("-", "_")}`;
  const otherOf = (row) => [row.other_class, row.other_name].filter(Boolean).join(" · ");
  const named = other ? [words("document", (row) => row.name), words(other, otherOf)] : [];
  const columns = [words("class"), ...named, figures(score, (row) => row.score), ...excerptColumn()];
  const listed = html("div", { tabindex: -1 }, bareTable(columns, rows.slice(0, FINDINGS_AT_FIRST)));
  const showAll = () => fill(listed, bareTable(columns, rows)).focus({ preventScroll: true });
  if (rows.length > FINDINGS_AT_FIRST) listed.append(button(say("show_more", { count: rows.length }), showAll, { class: "more" }));
  return [
    html("h3", {}, say(key), " ", html("small", {}, say("found_in_run", { count: count(rows[0].found), run: rows[0].run }))),
    paragraph(`${key}_about`),
    html("p", {}, say("to_mend"), " ", mend.map((each) => [command(each), " "])),
    html("p", {}, say("to_list"), " ", command(`sqlfs query "from findings where kind = '${kind}'" -o ${kind}.csv`)),
    listed,
    takeaway(kind, () => sheetOf(columns, rows)),
  ];
}

function showAudit() {
  const audit = (rows) => [outdated(rows[0]), [...Map.groupBy(rows, (row) => row.kind)].map(([kind, own]) => findingsOf(kind, own))];
  section("audit", [...Map.groupBy(data.findings, (row) => row.run).values()].map(audit));
}
