"""Exports that are DuckDB files: a snapshot for BI tools, or a whole warehouse."""

from pathlib import Path

from sqlfs.db import schema, sqlfiles
from sqlfs.export import snapshot
from sqlfs.export.destination import Destination
from sqlfs.export.options import Export
from sqlfs.files import replacing
from sqlfs.model.build import stored_model


def write_snapshot(to: Destination, options: Export) -> list[Path]:
    to.check(to.path)
    with to.writing(to.path) as draft:
        with snapshot.attached(to.db, draft):
            snapshot.fill(to.db, options)
        _drop_log(to.path)
    return [to.path]


def write_warehouse(to: Destination, options: Export) -> list[Path]:
    """A copy that loads and classifies. It gets no receipt, so replacing it takes --force."""
    db = to.db
    to.check(to.path)
    model = stored_model(db)
    base = {Path(file).name for file in sqlfiles.stage("base")} | {"state"}
    with replacing(to.path) as draft:
        with snapshot.attached(db, draft):
            db.use("snapshot")
            schema.install(db)
            for table in db.read("base/catalog").column("name"):
                if table.partition(".")[2] in base:
                    db.query(f"delete from {table}")
                    db.append(table, "export/relation", relation=f"warehouse.{table}", columns=None)
            # The copied state lists what the source owns, which may be less.
            schema.install(db)
            schema.derive(db, model, "Load more documents first.")
        _drop_log(to.path)
    return [to.path]


def _drop_log(path: Path) -> None:
    """The old file's write-ahead log would make the new file unopenable."""
    Path(f"{path.resolve()}.wal").unlink(missing_ok=True)
