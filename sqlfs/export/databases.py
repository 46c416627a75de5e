"""Exports that are DuckDB files: a snapshot for BI tools, or a whole warehouse."""

from pathlib import Path

from sqlfs.db import manifest, schema
from sqlfs.export import snapshot
from sqlfs.export.destination import Destination
from sqlfs.export.options import Export
from sqlfs.files import replacing
from sqlfs.model import build


def write_snapshot(to: Destination, options: Export) -> list[Path]:
    to.check(to.path)
    with to.writing(to.path) as draft:
        with snapshot.attached(to.db, draft):
            snapshot.fill(to.db, options)
        snapshot.drop_log(to.path)
    return [to.path]


def write_warehouse(to: Destination, options: Export) -> list[Path]:
    """A copy that loads and classifies. It gets no receipt, so replacing it takes --force."""
    db = to.db
    to.check(to.path)
    with replacing(to.path) as draft:
        with snapshot.attached(db, draft):
            db.use("snapshot")
            schema.install(db)
            for table in manifest.objects("base"):
                db.query(f"delete from {table}")
                db.append(table, "export/relation", relation=f"warehouse.{table}", columns=None)
            # The source may own less, where the analyst has taken a name.
            db.remember("owned", manifest.objects())
            build.rebuild(db)
        snapshot.drop_log(to.path)
    return [to.path]
