"""The `check` command: whether the warehouse agrees with itself, and making it so."""

from collections.abc import Sequence
from typing import Any

from sqlfs.corpus.stage import stage_stored
from sqlfs.db import manifest, schema, stored, versions
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError
from sqlfs.model import build
from sqlfs.result import Result
from sqlfs.terms import boilerplate

_FITTED = ("internal.linear_weights", "internal.linear_fit", "internal.thresholds")


def check(db: DuckDB) -> Result:
    """One row per invariant, with the number of rows that break it."""
    derived = manifest.objects(*manifest.DERIVED)
    missing = derived - db.catalog().keys()
    rows: list[Sequence[Any]] = [("every derived table exists", len(missing))]
    if not missing:
        db.store("wanted_classes", "check/wanted_classes")
        rows += db.read("check/base").rows
        rows.append(("each text was counted as it stands", _edited_texts(db)))
    if not any(faults for _, faults in rows):
        model = stored.model(db)
        with db.workspace():
            build.count(db)
            build.train(db, model)
            rows += [(f"{table} is up to date", _differences(db, table)) for table in derived]
    versions.note_changes(db)
    return Result(["invariant", "faults"], rows)


def repair(db: DuckDB) -> None:
    """Rebuild everything from `documents` and `term_doc`, counting edited texts again."""
    repeated = db.query("select doc from documents group by doc having count(*) > 1 limit 1")
    if len(repeated):
        raise SqlfsError(
            f"Two documents have the number {repeated.rows[0][0]}. "
            "Give one of them another by SQL, then repair again."
        )
    db.store("wanted_classes", "check/wanted_classes")
    edited, stray = _edited_texts(db), db.read("check/stray_counts").rows[0][0]
    boilerplate.recall(db)
    stage_stored(db, "check/edited_texts", stored.text_options(db))
    db.progress("Rebuilding")
    with db.transaction():
        schema.install(db)
        _mend(db)
        db.run("load/recount")
        build.rebuild(db)
    db.notes.append(
        f"Repaired: tokenised {edited:,} edited or added texts, mended {stray:,} rows of term_doc, "
        "and rebuilt the derived tables and the model."
    )


def mend_and_rebuild(engine: Engine) -> None:
    _mend(engine)
    build.rebuild(engine)


def _mend(engine: Engine) -> None:
    for table in "wanted_classes", "mended_counts":
        engine.store(table, f"check/{table}")
    if engine.value("select count(distinct class) from wanted_classes") < 2:
        raise SqlfsError("sqlfs needs two classes or more. Mend the table documents by SQL first.")
    engine.run("check/repair")
    engine.run("labels/name_class")


def _edited_texts(db: DuckDB) -> int:
    db.store("edited_texts", "check/edited_texts")
    return int(db.value("select count(*) from edited_texts"))


def _differences(db: DuckDB, table: str) -> int:
    names = {"stored": f"warehouse.{table}", "fresh": f"{db.database}.{table}"}
    # Another processor or SciPy may take a slightly different way to the same optimum.
    tolerance = 5e-2 if table in _FITTED else 1e-4
    return int(db.read("check/derived", **names, tolerance=tolerance).rows[0][0])
