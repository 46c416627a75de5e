"""The `report` command: one HTML page, of a size that does not depend on the corpus."""

from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.export.destination import not_ours
from sqlfs.export.guards import check_target
from sqlfs.export.rankings import store_ranks
from sqlfs.files import replacing
from sqlfs.report import rendering
from sqlfs.report.options import Report
from sqlfs.result import Result

#: The most that the page holds of each thing. Its SQL files say what gives way.
LIMITS = {
    "classes": 120,
    "terms": 45,
    "cells": 20_000,
    "common_terms": 5_000,
    "passages": 3_000,
    "runs": 3,
    "confusions": 5_000,
    "errors": 1_500,
    "findings": 20,
    "pairs": 30,
    "labels": 40,
}
POINTS_IN_ALL, POINTS_PER_CLASS = 8_000, 200

_PARTS = ("overview", "rankings", "counts", "heat_rows", "pairs")
_SAVED_PARTS = ("confusion", "errors", "label_results", "label_errors", "trials", "findings")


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
    values = LIMITS | {"min_docs": options.min_docs, "quoting": options.passages}
    parts = {"metrics": db.read("export/default_metrics")}
    for name in "classes", "runs":
        db.store(f"shown_{name}", f"report/shown_{name}", **values)
        parts[name] = db.query("from query_table($name)", name=f"shown_{name}")
    metrics = parts["metrics"].column("metric")
    store_ranks(db, metrics, options.top, options.min_docs, by_class=True)
    points = min(POINTS_PER_CLASS, POINTS_IN_ALL // len(parts["classes"]))
    db.store("shown_cells", "report/shown_cells", **values, points=points)
    db.store("heat_cells", "export/heat_map", **values)
    parts |= {name: db.read(f"report/{name}", **values) for name in (*_PARTS, *_SAVED_PARTS)}
    parts["passages"] = db.read("report/passages", **values) if options.passages else Result([], [])
    return parts
