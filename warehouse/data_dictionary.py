"""Print the data dictionary, from the comments in a new warehouse and in its snapshot."""

import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import duckdb

from sqlfs import Result, Warehouse
from sqlfs.db import manifest
from sqlfs.db.duck import fetch
from sqlfs.export.snapshot import OWN_TABLES
from sqlfs.output.tables import markdown

PREFACE = """\
# Data dictionary

Every table and view in schema `main`, as its `COMMENT`s describe it. Edit those under `sql/`, then
run `python warehouse/data_dictionary.py > docs/data-dictionary.md`."""

MACROS = """
select function_name as "Macro", parameters as "Arguments", comment as "Gives"
from duckdb_functions()
where database_name = 'warehouse' and schema_name = 'main' and comment is not null
order by function_name
"""


def dictionary(folder: Path) -> Iterator[str]:
    warehouse, snapshot = Warehouse(folder / "w.duckdb"), folder / "s.duckdb"
    warehouse.load([("red", "A"), ("blue", "B")])
    warehouse.export(snapshot, relations=OWN_TABLES)
    comments = manifest.text("export/comments")
    yield PREFACE
    yield "## The warehouse"
    yield from entries(warehouse.query(comments, {"database": "warehouse"}))
    yield "## Macros"
    yield "\n".join(markdown(warehouse.query(MACROS)))
    yield "## A snapshot's own tables"
    yield "Its other tables are copies: see [dashboards.md](dashboards.md#snapshots)."
    with duckdb.connect(snapshot, read_only=True) as connection:
        yield from entries(fetch(connection.execute(comments, {"database": snapshot.stem})))


def entries(comments: Result) -> Iterator[str]:
    for relation, rows in groupby(comments.rows, key=lambda row: row[0]):
        (*_, summary), *columns = (row[1:] for row in rows)
        yield f"### {relation}\n\n{summary}"
        yield "\n".join(markdown(Result(["Column", "Type", "Meaning"], columns)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.stdout.buffer.write(("\n\n".join(dictionary(Path(folder))) + "\n").encode())
