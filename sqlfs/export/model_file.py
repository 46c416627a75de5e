"""A model to hand over: a warehouse with the linear method's tables, and no document."""

from dataclasses import replace
from pathlib import Path

from sqlfs.db import schema, stored
from sqlfs.db.duck import SMALLEST_BLOCK, DuckDB
from sqlfs.errors import SqlfsError
from sqlfs.export import snapshot
from sqlfs.export.destination import Destination
from sqlfs.export.options import Export
from sqlfs.model import build


def write_model(to: Destination, options: Export) -> list[Path]:
    to.check(to.path)
    with to.writing(to.path) as draft:
        # Every table and column takes at least one block.
        with snapshot.attached(to.db, draft, SMALLEST_BLOCK):
            copy_model(to.db, "snapshot", options.min_docs)
        snapshot.drop_log(to.path)
    return [to.path]


def copy_model(db: DuckDB, database: str, min_docs: int = 1) -> None:
    """Make a model file of an empty database, and leave that in use."""
    model = stored.model(db)
    if model.method != "linear":
        raise SqlfsError(
            f"A model file holds the linear method, and this warehouse uses {model.method}. "
            "Run `sqlfs select`, or hand over the whole of it with --format warehouse."
        )
    state = {
        "text": db.recall("text"),
        # A query may name what the source holds.
        "layout": vars(replace(stored.layout(db), query=None)),
        "versions": db.recall("versions"),
        "renamed": db.recall("renamed"),
        "is_model_file": True,
    }
    db.use(database)
    with db.transaction():
        schema.install(db)
        for name, value in state.items():
            db.remember(name, value)
        build.rebuild(db, model)
        db.run("model_file/copy", min_docs=min_docs)
