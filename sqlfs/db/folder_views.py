"""Reading a folder of Parquet tables through DuckDB, with no Spark."""

import glob
from pathlib import Path

import duckdb

from sqlfs.db import manifest, migration, schema
from sqlfs.db.duck import DuckDB, quoted
from sqlfs.db.folder import Folder


def attach(db: DuckDB, upgrade: migration.Upgrade) -> None:
    """Make `warehouse` a database in memory, with a view where a file would have a table."""
    folder = Folder(db.path)
    if not folder.contents.tables:
        raise schema.no_warehouse(db.path)
    db.query("attach ':memory:' as warehouse")
    db.use("warehouse")
    db.is_multi_label = bool(folder.state().get("is_multi_label"))
    schema.install(db)
    for name, value in folder.state().items():
        db.remember(name, value)
    for table, version in folder.contents.tables.items():
        _expose(db, table, folder.location(version))
    if migration.is_due(db):
        upgrade(db)
        db.notes.append(migration.note(db.path, lasting=False))
        return
    db.run_stages("scores", "weighing", "margins", "methods")
    schema.publish(db)
    for file in manifest.files("base", *manifest.DERIVED):
        for statement in db.connection.extract_statements(db.sql(file)):
            if statement.type == duckdb.StatementType.ALTER:  # That is, `comment on`.
                db.connection.execute(statement)


def _expose(db: DuckDB, table: str, location: Path) -> None:
    name = ".".join(map(quoted, table.split(".")))
    files = quoted(str(Path(glob.escape(str(location)), "*.parquet")), "'")
    rows = f"from read_parquet({files}, hive_partitioning = false)"
    if table in ("settings", "internal.term_lists"):
        # These are small, and a migration can add a column to a table but not to a view.
        db.query(f"insert into {name} by name {rows}")
    else:
        db.query(f"drop table if exists {name}; create view {name} as {rows}")
