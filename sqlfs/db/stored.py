"""The settings that a warehouse holds, as their dataclasses."""

from sqlfs.db.engine import Engine
from sqlfs.settings import WORD_RULES, Layout, Model, TextOptions


def layout(engine: Engine) -> Layout:
    return Layout.of(engine.recall("layout") or {})


def text_options(engine: Engine) -> TextOptions:
    """A rule that was not stored is one that the corpus was counted without."""
    return TextOptions.of(dict.fromkeys(WORD_RULES, False) | (engine.recall("text") or {}))


def model(engine: Engine) -> Model:
    rows = engine.query("select * from settings")
    return Model(**rows[0]) if len(rows) else Model()
