"""Installing the SQL in a warehouse, without touching what the analyst has made there."""

import re

from sqlfs.db import sqlfiles
from sqlfs.db.engine import DuckDB, Engine
from sqlfs.db.storage import FORMAT_VERSION, recall, remember
from sqlfs.errors import SqlfsError
from sqlfs.model.build import build_model, require_two_classes, run_stages, store_model
from sqlfs.settings import Model

_STAGES = ("base", "steps", "counts", "scores", "features", "model", "interface")
_DEFINITION = re.compile(
    r"^create (?:or replace )?(?:table|view|macro)(?: if not exists)? ([\w.]+)", re.M
)


def owned_names() -> set[str]:
    """The tables, views and macros of this release, each with its schema."""
    return {
        name if "." in name else f"main.{name}"
        for stage in _STAGES
        for file in sqlfiles.stage(stage)
        for name in _DEFINITION.findall(sqlfiles.text(file))
    }


def model_macros() -> list[str]:
    """The model's files that build no table: what a model already built needs."""
    files = sqlfiles.stage("features") + sqlfiles.stage("model")
    return [file for file in files if "create or replace table" not in sqlfiles.text(file)]


def install(db: DuckDB) -> None:
    """Make the base tables that are missing, and bring the steps up to this release."""
    names = owned_names()
    db.run("base/state")
    owned = set(recall(db, "owned") or ())
    if owned and not names <= owned:
        taken = sorted(set(db.read("base/catalog").column("name")) & (names - owned))
        if taken:
            raise SqlfsError(
                f"This release of sqlfs needs the name {taken[0]}, which you have used. "
                "Rename yours, and try again."
            )
    run_stages(db, "base", "steps")
    remember(db, "owned", sorted(names | owned))
    remember(db, "format_version", FORMAT_VERSION)


def derive(db: DuckDB, model: Model, advice: str) -> None:
    """Rebuild all that follows from the documents. `advice` is for when a single class is left."""
    derive_tables(db, model, advice)
    run_stages(db, "interface")


def derive_tables(db: Engine, model: Model, advice: str) -> None:
    run_stages(db, "counts")
    require_two_classes(db, advice)
    run_stages(db, "scores")
    apply_model(db, model)


def apply_model(db: Engine, model: Model) -> None:
    build_model(db, model)
    store_model(db, model)
