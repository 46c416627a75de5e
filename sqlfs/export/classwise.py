"""Exports with a ranking for each class: the sheets of a workbook, or term-tab-score lists."""

from pathlib import Path

from sqlfs.db.duck import DuckDB
from sqlfs.errors import UsageError
from sqlfs.export.destination import Destination
from sqlfs.export.naming import safe_names
from sqlfs.export.options import Export
from sqlfs.export.rankings import store_ranks
from sqlfs.output import spreadsheets
from sqlfs.output.tables import printable
from sqlfs.result import Result
from sqlfs.terms.classes import class_names

_INDEX = "classes"


def write_workbook(to: Destination, options: Export) -> list[Path]:
    """The first sheet lists the classes, since a sheet's name cannot hold every class's."""
    to.check(to.path)
    rankings = _rankings(to.db, options)
    sheets = safe_names(rankings, 31, taken=[_INDEX])
    sizes = to.db.query("select class, docs, share from classes order by class")
    index = Result([*sizes.columns, "sheet"], [(*row, sheets[row[0]]) for row in sizes.rows])
    named = {sheets[name]: ranking for name, ranking in rankings.items()}
    with to.writing(to.path) as draft:
        spreadsheets.write_workbook(draft, {_INDEX: index} | named)
    return [to.path]


def write_lists(to: Destination, options: Export) -> list[Path]:
    rankings = _rankings(to.db, options)
    paths = {name: to.path / f"{safe}.txt" for name, safe in safe_names(rankings, 60).items()}
    to.check(*paths.values())
    for name, path in paths.items():
        with to.writing(path) as draft:
            lines = (f"{printable(row['term'])}\t{row['score']}\n" for row in rankings[name])
            draft.write_text("".join(lines), encoding="utf-8", newline="")
    return list(paths.values())


def _rankings(db: DuckDB, options: Export) -> dict[str, Result]:
    if len(options.metric) > 1:
        raise UsageError("A class's sheet or list is ranked by one metric. Give --metric once.")
    floors = dict.fromkeys(options.metric or ["chi2"], options.min_docs)
    store_ranks(db, floors, options.ranks, by_class=True)
    ranked = db.read("export/class_sheets")
    rows: dict[str, list[list[object]]] = {name: [] for name in class_names(db)}
    for name, *row in ranked.rows:
        rows[name].append(row)
    return {name: Result(ranked.columns[1:], own) for name, own in rows.items()}
