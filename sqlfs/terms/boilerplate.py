"""Passages that documents repeat: learning their templates, and dropping them from texts.

The templates in use are `memory.templates`, and the macros are there too: a first load needs both
before the warehouse has either.
"""

from collections.abc import Sequence

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine

_MACROS = ("schema/0_numerics/internal.han", "schema/8_texts/internal.stripped")


def learn(db: DuckDB, documents: str = "internal.labelled") -> None:
    """Use the templates that some documents show."""
    db.progress("Looking for boilerplate")
    db.store("memory.boilerplate_sample", "boilerplate/sample", documents=documents)
    with db.worker() as worker:
        _install(worker)
        worker.store("memory.templates", "boilerplate/learn")


def recall(db: Engine) -> None:
    """Use the templates that the warehouse has stored, if it strips any."""
    if isinstance(db, DuckDB) and stored.text_options(db).strip_boilerplate:
        db.query("create or replace table memory.templates as from internal.templates")
        with db.worker() as worker:
            _install(worker)


def stripped(worker: DuckDB, texts: Sequence[tuple[int, str]]) -> Sequence[tuple[int, str]]:
    docs, contents = zip(*texts, strict=True)
    worker.use("memory")
    worker.offer("batch", doc=(int, docs), text=(str, contents))
    return worker.query("from internal.stripped('batch', 'templates') order by doc").rows


def _install(worker: DuckDB) -> None:
    worker.use("memory")
    worker.query("create schema if not exists internal")
    for file in _MACROS:
        worker.run(file)
