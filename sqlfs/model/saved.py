"""Saved runs: keeping them, and knowing whether they still describe the warehouse."""

from typing import Any

from sqlfs.db.duck import DuckDB


def circumstances(db: DuckDB) -> dict[str, Any]:
    """What a run records of the warehouse. Another command may change that before it is saved."""
    return {
        "model_state": model_state(db),
        "training_documents": db.value("select count(*) from internal.corpus"),
    }


def model_state(db: DuckDB) -> int:
    return int(db.read("runs/model_state").rows[0][0])


def save(db: DuckDB, name: str, facts: dict[str, Any], tuned: bool = False) -> None:
    """Keep the run in `memory`, in place of one of that name. A tune keeps no predictions."""
    db.run("runs/save_evaluations", run=name, tuned=tuned, **facts)
    if not tuned:
        db.run("runs/save_predictions", run=name)
    review(db)


def save_audit(db: DuckDB, name: str, audited: int) -> None:
    db.run("audit/save", run=name, model_state=audited)
    review(db)


def review(db: DuckDB) -> None:
    """Mark which runs are current, and clear what they quote of documents that are gone."""
    if db.value("select exists (from evaluations) or exists (from findings)"):
        db.run("runs/review", model_state=model_state(db))
