// How terms spread over classes and over time.

function showHeatMap() {
  const rows = data.heat_rows;
  const cellAt = (row, number) => {
    const cell = cellOf(rows[row].term, number);
    const [figure, hint] = [cell.n11 ? roughly(cell.rate) : "", `${cell.term}: ${plainly(cell)}`];
    return { value: cell.rate, figure, hint, shade: rows[row].shades[number], choose: () => visit(cell.term, number) };
  };
  section("heat", grid("heat-map", say("term"), rows.map((row) => row.term), classNames, cellAt).parts);
}

function showTrends() {
  const period = say(`period_${setup.period}`);
  if (!data.trends.length) return section("trends", paragraph("no_trends", { period }));
  const columns = [
    words("subject", (row) => row.term ?? say("the_class", row)),
    words("change", (row) => say(row.change)),
    rates("rate_now", (row) => row.rate),
    rates("rate_before"),
    figures("documents", (row) => row.docs),
    figures("q_value", (row) => Number(row.q_value.toPrecision(2))),
  ];
  columns.at(-1).show = (q) => (q < 0.001 ? "<0.001" : q);
  section("trends", paragraph("trends_period", { period, start: data.trends[0].period }), table("trends", columns, data.trends));
}
