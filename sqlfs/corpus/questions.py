"""Staging documents to be classified, as the corpus's own were read and tokenised."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from sqlfs.corpus import labels
from sqlfs.corpus.stage import Request, Stager, require_documents
from sqlfs.db import stored, versions
from sqlfs.db.engine import Engine
from sqlfs.errors import UsageError
from sqlfs.result import Result
from sqlfs.settings import Reading
from sqlfs.terms import boilerplate
from sqlfs.terms.classes import class_sizes


def ask(
    engine: Engine,
    stager: Stager,
    sources: Sequence[Any],
    reading: Reading,
    labelled: bool = True,
    keep_cells: bool = False,
) -> Result | None:
    """Stage the sources. With `keep_cells`, give their rows as they came."""
    layout, text = stored.layout(engine), stored.text_options(engine)
    if reading.multi_label and not engine.is_multi_label:
        raise UsageError("The corpus has one class for each document. Leave out --multi-label.")
    request = Request(sources, reading, layout, text, labelled, keep_cells, engine.is_multi_label)
    boilerplate.recall(engine)
    source_rows = stager.stage_sources(engine, request).rows
    if labelled:
        require_documents(engine)
    labels.settle(engine, request.layout, class_sizes(engine), labelled)
    engine.notes += [
        f"Skipped {row['skipped']:,} ({row['reason']}), such as {', '.join(row['examples'])}"
        for row in engine.read("load/unread_summary")
    ]
    versions.note_changes(engine)
    return source_rows


def describe(sources: Sequence[Any]) -> str:
    """Sources in a few words, without the folders that they lie in."""
    names = (Path(each).name if isinstance(each, str | PathLike) else "text" for each in sources)
    return ", ".join(names).encode(errors="replace").decode()
