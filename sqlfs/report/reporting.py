"""The `report` command: one HTML page, of a size that does not depend on the corpus."""

from pathlib import Path
from typing import Any

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.export.destination import not_ours
from sqlfs.export.guards import check_target
from sqlfs.export.rankings import store_ranks
from sqlfs.files import replacing
from sqlfs.model import saved
from sqlfs.report import rendering
from sqlfs.report.options import Report
from sqlfs.result import Result
from sqlfs.terms.trend import Trending, trend

#: The most that the page holds of each thing. Its SQL files say what gives way.
LIMITS = {
    "classes": 120,
    "terms": 45,
    "overall": 20,
    "search_bytes": 2_400_000,
    "passages": 3_000,
    "runs": 3,
    "errors": 1_500,
    "error_bytes": 800_000,
    "findings": 200,
    "pairs": 30,
    "labels": 40,
}
POINTS_IN_ALL, POINTS_PER_CLASS = 8_000, 200

_PARTS = ("overview", "rankings", "points", "vocabulary", "heat_rows", "pairs")
_SAVED_PARTS = (
    *("confusion", "coverage", "errors", "label_results", "label_errors", "trials", "findings"),
)


def report(db: DuckDB, output: Path, options: Report) -> Result:
    """Write the page, and give a row for it."""
    output = output.expanduser()
    check_target(db, output)
    if output.exists() and not options.force and not rendering.is_report(output):
        raise not_ours(output)
    parts = _gather(db, options)
    with replacing(output) as draft:
        draft.write_text(
            rendering.render(parts, options), encoding="utf-8", errors="replace", newline=""
        )
    notes = ["The report quotes passages from the documents. --no-passages leaves them out."]
    return Result(
        ["file", "bytes"], [(str(output), output.stat().st_size)], notes if options.passages else []
    )


def _gather(db: DuckDB, options: Report) -> dict[str, Result]:
    parts = dict.fromkeys(("passages", "phrases", "trends"), Result([], []))
    if options.time_column is not None:
        parts["trends"] = trend(db, options, Trending())
    values: dict[str, Any] = LIMITS | {
        "top": options.top,
        "min_docs": options.min_docs,
        "quoting": options.passages,
        "model_state": saved.model_state(db),
        "pmi_floor": db.read("report/pmi_floor", min_docs=options.min_docs).rows[0][0],
    }
    for name in "classes", "runs", "overall":
        db.store(f"shown_{name}", f"report/shown_{name}", **values)
        parts[name] = db.query("from query_table($name)", name=f"shown_{name}")
    parts["metrics"] = db.read("export/default_metrics")
    floors = dict.fromkeys(parts["metrics"].column("metric"), options.min_docs)
    store_ranks(db, floors | {"pmi": values["pmi_floor"]}, options.top, by_class=True)
    values["points"] = min(POINTS_PER_CLASS, POINTS_IN_ALL // len(parts["classes"]))
    for table in "plotted", "searched", "run_classes":
        db.store(table, f"report/{table}", **values)
    db.store("heat_cells", "export/heat_map", **values)
    wanted = [*_PARTS, *_SAVED_PARTS, *["passages"] * options.passages]
    if options.phrases and stored.text_options(db).tokenizer != "chars":
        wanted.append("phrases")
    return parts | {name: db.read(f"report/{name}", **values) for name in wanted}
