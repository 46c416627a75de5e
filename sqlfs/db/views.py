"""Reading a folder of Parquet tables through DuckDB, with no Spark."""

import glob
import re
from collections.abc import Collection
from itertools import chain
from pathlib import Path

from sqlfs.db import schema, sqlfiles
from sqlfs.db.engine import DuckDB, failing_as
from sqlfs.db.folder import Folder
from sqlfs.db.storage import no_warehouse, remember
from sqlfs.model.build import run_stages

_COMMENT = re.compile(r"^comment on (table|column) (?P<table>\w+).*", re.M)


def attach(db: DuckDB, path: Path) -> None:
    """Make `warehouse` a database in memory, with a view where a file would have a table."""
    folder = Folder(path)
    if not folder.manifest.tables:
        raise no_warehouse(path)
    db.query("attach ':memory:' as warehouse")
    db.use("warehouse")
    schema.install(db)
    for name, value in folder.manifest.state.items():
        remember(db, name, value)
    for table, version in folder.manifest.tables.items():
        files = Path(glob.escape(str(folder.location(version))), "*.parquet")
        with failing_as(f"Reading the table {table}"):
            db.connection.execute(_view(table, str(files)))
    _restore_comments(db, folder.manifest.tables)
    run_stages(db, "scores")
    for file in schema.model_macros():
        db.run(file)
    run_stages(db, "interface")


def _restore_comments(db: DuckDB, tables: Collection[str]) -> None:
    """Give the views the comments that the files give the tables."""
    for file in chain.from_iterable(map(sqlfiles.stage, ("base", "counts", "features", "model"))):
        for comment in _COMMENT.finditer(sqlfiles.text(file)):
            if comment["table"] in tables:
                db.query(comment[0].replace("comment on table", "comment on view"))


def _view(table: str, files: str) -> str:
    """A view takes no bound values, so its name and its files are quoted."""
    name = '"' + table.replace('"', '""').replace(".", '"."') + '"'
    source = "'" + files.replace("'", "''") + "'"
    return (
        f"drop table if exists {name}; "
        f"create view {name} as from read_parquet({source}, hive_partitioning = false)"
    )
