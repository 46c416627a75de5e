"""The `check` command: whether the warehouse agrees with itself, and making it so."""

from collections.abc import Sequence
from typing import Any

from sqlfs.corpus.load import recount, stored_text_options
from sqlfs.corpus.stage import Progress
from sqlfs.db import schema
from sqlfs.db.engine import DuckDB
from sqlfs.errors import SqlfsError
from sqlfs.model import folds
from sqlfs.model.build import build_model, stored_model
from sqlfs.result import Result

DERIVED = (
    "internal.corpus",
    "main.classes",
    "main.term_class",
    "main.terms",
    "main.features",
    "internal.feature_weights",
    "internal.postings",
    "internal.class_weights",
)


def check(db: DuckDB) -> Result:
    """One row per invariant, with the number of rows that break it."""
    missing = set(DERIVED) - set(db.read("base/catalog").column("name"))
    rows: list[Sequence[Any]] = [("every derived table exists", len(missing))]
    if not missing:
        rows += db.read("check/base").rows
    if not any(faults for _, faults in rows):
        model = stored_model(db)
        with folds.workspace(db):
            folds.count(db)
            build_model(db, model)
            rows += [(f"{table} is up to date", _differences(db, table)) for table in DERIVED]
    return Result(["invariant", "faults"], rows)


def repair(db: DuckDB, progress: Progress) -> None:
    """Rebuild everything from `documents` and `term_doc`, counting edited texts again."""
    repeated = db.query("select doc from documents group by doc having count(*) > 1 limit 1")
    if len(repeated):
        raise SqlfsError(
            f"Two documents have the number {repeated.rows[0][0]}. "
            "Give one of them another by SQL, then repair again."
        )
    recount(db, "check/edited_texts", stored_text_options(db), progress)
    progress("Rebuilding")
    with db.transaction():
        schema.install(db)
        db.run("load/recount")
        db.run("check/repair")
        schema.derive(db, stored_model(db), "Mend the table documents by SQL first.")


def _differences(db: DuckDB, table: str) -> int:
    names = {"stored": f"warehouse.{table}", "fresh": f"workspace.{table}"}
    return int(db.read("check/derived", **names).rows[0][0])
