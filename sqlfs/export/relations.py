"""Exports with a file for each table of a snapshot: Parquet or CSV."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path

from sqlfs.db.duck import each_row, quoted
from sqlfs.export import snapshot
from sqlfs.export.destination import Destination
from sqlfs.export.naming import safe_names
from sqlfs.export.options import Export
from sqlfs.output import spreadsheets


def write_parquet(to: Destination, options: Export) -> list[Path]:
    def write(table: str, path: Path) -> None:
        sql = "copy (from query_table($table)) to $path (format parquet, compression zstd)"
        to.db.query(sql, table=table, path=str(path))

    return _write_each(to, options, ".parquet", write)


def write_csv(to: Destination, options: Export) -> list[Path]:
    def write(table: str, path: Path) -> None:
        to.db.connection.execute("from query_table($1)", [table])
        header = [column[0] for column in to.db.connection.description]
        spreadsheets.write_csv(path, chain([header], each_row(to.db.connection)), options.verbatim)

    return _write_each(to, options, ".csv", write)


def _write_each(
    to: Destination, options: Export, ending: str, write: Callable[[str, Path], None]
) -> list[Path]:
    with snapshot.attached(to.db, None):
        names = safe_names(snapshot.fill(to.db, options), 60)
        paths = {name: to.path / f"{safe}{ending}" for name, safe in names.items()}
        to.check(*paths.values())
        for name, path in paths.items():
            with to.writing(path) as draft:
                write(f"snapshot.main.{quoted(name)}", draft)
    return list(paths.values())
