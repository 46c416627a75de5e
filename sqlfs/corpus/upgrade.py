"""Upgrading a warehouse of an earlier format: the part that needs the tokenizer and the model."""

from collections.abc import Callable
from contextlib import nullcontext

from sqlfs.corpus.stage import Stager
from sqlfs.db import migration, stored
from sqlfs.db.engine import Engine
from sqlfs.model import build


def upgrade(
    engine: Engine,
    stager: Stager,
    commit: bool = True,
    rebuild: Callable[[Engine], None] = build.rebuild,
) -> None:
    """Format 1 kept no order of words, so texts are tokenised for that. Counts stay."""
    stager.stage_stored(engine, "load/stored_texts", stored.text_options(engine))
    with engine.transaction() if commit else nullcontext():
        migration.migrate(engine, rebuild)
