"""Exports with a file for each table of a snapshot: Parquet or CSV."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sqlfs.db.engine import DuckDB
from sqlfs.export import snapshot
from sqlfs.export.destination import Destination, safe_names
from sqlfs.export.options import Export
from sqlfs.output import formats, spreadsheets
from sqlfs.result import Result


def write_parquet(to: Destination, options: Export) -> list[Path]:
    def write(table: str, path: Path) -> None:
        sql = "copy (from query_table($table)) to $path (format parquet, compression zstd)"
        to.db.query(sql, table=table, path=str(path))

    return _write_each(to, options, ".parquet", write)


def write_csv(to: Destination, options: Export) -> list[Path]:
    def write(table: str, path: Path) -> None:
        to.db.connection.execute("from query_table($1)", [table])
        write_sheet(path, batches(to.db), options.verbatim)

    return _write_each(to, options, ".csv", write)


def write_sheet(path: Path, parts: Iterable[Result], verbatim: bool) -> None:
    """CSV for a spreadsheet, with a byte-order mark and no live formula, unless `verbatim`."""
    with path.open("w", encoding="utf-8" if verbatim else "utf-8-sig", newline="") as file:
        for index, part in enumerate(parts if verbatim else map(spreadsheets.defused, parts)):
            formats.write_delimited(part.rows if index else [part.columns, *part.rows], file)


def batches(db: DuckDB) -> Iterator[Result]:
    """The rows of the last statement, a few thousand at a time. There is always one batch."""
    columns = [column[0] for column in db.connection.description]
    yield Result(columns, [])
    while rows := db.connection.fetchmany(4096):
        yield Result(columns, rows)


def _write_each(
    to: Destination, options: Export, ending: str, write: Callable[[str, Path], None]
) -> list[Path]:
    with snapshot.attached(to.db, None):
        names = safe_names(snapshot.fill(to.db, options), 60)
        paths = {name: to.path / f"{safe}{ending}" for name, safe in names.items()}
        to.check(*paths.values())
        for name, path in paths.items():
            with to.writing(path) as draft:
                write(f"snapshot.main.{snapshot.quoted(name)}", draft)
    return list(paths.values())
