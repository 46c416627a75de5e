"""Exports of the training documents as a matrix over the features: LIBSVM, or a wide CSV file."""

from pathlib import Path

from sqlfs.db.duck import DuckDB, each_row
from sqlfs.errors import SqlfsError
from sqlfs.export.destination import Destination
from sqlfs.export.options import Export
from sqlfs.output import formats
from sqlfs.output.spreadsheets import MAX_COLUMNS, write_csv

MAX_WIDE_CELLS = 10_000_000


def write_libsvm(to: Destination, options: Export) -> list[Path]:
    """The matrix, and beside it what its numbers stand for."""
    keys = {
        name: to.path.with_name(f"{to.path.name}.{name}.tsv") for name in ("features", "documents")
    }
    to.check(to.path, *keys.values())
    _store_matrix(to.db, options)
    with to.writing(to.path) as draft, draft.open("w", newline="") as file:
        to.db.run("export/libsvm")
        file.writelines(f"{line}\n" for (line,) in each_row(to.db.connection))
    for name, path in keys.items():
        key = to.db.query("from query_table($name)", name=f"matrix_{name}")
        with to.writing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            formats.write_delimited([key.columns, *key.rows], file, "\t")
    return [to.path, *keys.values()]


def write_wide(to: Destination, options: Export) -> list[Path]:
    """A row for each term and a column for each document."""
    to.check(to.path)
    _store_matrix(to.db, options)
    names = dict(to.db.query("select place, name from matrix_documents order by place").rows)
    terms = to.db.value("select count(*) from matrix_features")
    if len(names) >= MAX_COLUMNS or terms * len(names) > MAX_WIDE_CELLS:
        raise SqlfsError(
            f"{terms:,} terms by {len(names):,} documents is too much for a wide file, which holds "
            f"{MAX_WIDE_CELLS:,} cells and {MAX_COLUMNS - 1:,} documents. "
            "Lower --top, or use --format libsvm."
        )
    rows = [
        [term, *((held or {}).get(place, 0) for place in names)]
        for term, held in to.db.read("export/wide").rows
    ]
    with to.writing(to.path) as draft:
        write_csv(draft, [["term", *names.values()], *rows], options.verbatim)
    return [to.path]


def _store_matrix(db: DuckDB, options: Export) -> None:
    for table in "matrix_documents", "matrix_features", "matrix_cells":
        db.store(table, f"export/{table}", top=options.top, values=options.values)
