"""Keeping what a tune has found: its trials as a saved run, and the best as the model."""

from typing import Any

from sqlfs.corpus import load, stage
from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.model import build, saved
from sqlfs.model.tune import Trial


def keep(db: DuckDB, best: Trial | None, name: str | None, facts: dict[str, Any]) -> None:
    """Once the best is adopted, the tune that chose it describes the warehouse as it is."""
    if is_recounted := best is not None and best.text != stored.text_options(db):
        load.recount_stored(db, stage, best.text)
    was_current = facts["model_state"] == saved.model_state(db)
    with db.transaction():
        if best and is_recounted:
            load.adopt_text_options(db, best.text, recounted=True)
            build.rebuild(db, best.model)
        elif best:
            build.adopt(db, best.model)
        if name is not None:
            facts = facts | saved.circumstances(db) if was_current else facts
            saved.save(db, name, facts, tuned=True)
