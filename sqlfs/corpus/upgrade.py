"""Upgrading a warehouse of an earlier format: the part that needs the tokenizer and the model."""

from collections.abc import Callable
from contextlib import nullcontext

from sqlfs.corpus.stage import Stager
from sqlfs.db import migration, stored
from sqlfs.db.engine import Engine
from sqlfs.model import build
from sqlfs.settings import Layout
from sqlfs.sources.labels import splitter


def upgrade(
    engine: Engine,
    stager: Stager,
    commit: bool = True,
    rebuild: Callable[[Engine], None] = build.rebuild,
) -> None:
    """Format 1 kept no order of words, so texts are tokenised for that. Counts stay."""
    stager.stage_stored(engine, "load/stored_texts", stored.text_options(engine))
    with engine.transaction() if commit else nullcontext():
        _keep_classes_whole(engine)
        migration.migrate(engine, rebuild)


def _keep_classes_whole(engine: Engine) -> None:
    """Format 1 took a written list for a class, so its later sources must be read in that way."""
    classes = engine.query("select distinct class from documents").column("class")
    if any(each is not None for each in map(splitter(Layout()), classes)):
        engine.remember("layout", (engine.recall("layout") or {}) | {"whole_labels": True})
