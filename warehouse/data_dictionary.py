"""Print the data dictionary, from the comments in a new warehouse and in its snapshot."""

import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from sqlfs import Result, Warehouse
from sqlfs.db import sqlfiles
from sqlfs.db.storage import Storage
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
    comments = sqlfiles.text("export/comments")
    yield PREFACE
    yield "## The warehouse"
    yield from entries(warehouse.query(comments, {"database": "warehouse"}))
    yield "## Macros"
    yield "\n".join(markdown(warehouse.query(MACROS)))
    yield "## A snapshot's own tables"
    yield "Its other tables are copies: see [dashboards.md](dashboards.md#snapshots)."
    with Storage(snapshot).session() as db:
        db.query("attach $path as snapshot (read_only)", path=str(snapshot))
        yield from entries(db.read("export/comments", database="snapshot"))


def entries(comments: Result) -> Iterator[str]:
    for relation, rows in groupby(comments.rows, key=lambda row: row[0]):
        (*_, summary), *columns = (row[1:] for row in rows)
        yield f"### {relation}\n\n{summary}"
        yield "\n".join(markdown(Result(["Column", "Type", "Meaning"], columns)))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.stdout.buffer.write(("\n\n".join(dictionary(Path(folder))) + "\n").encode())
