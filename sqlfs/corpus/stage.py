"""Reading and counting documents into the tables of `load/staging.sql`."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any, NamedTuple, Protocol

from sqlfs.db import memory
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SourceError
from sqlfs.result import Result
from sqlfs.settings import Layout, Reading, TextOptions
from sqlfs.sources.records import SKIPS_AT_ONCE, Document
from sqlfs.spool import Spool
from sqlfs.terms import count

Numbered = tuple[int, Document]


@dataclass(frozen=True)
class Request:
    """Sources, with all that it takes to read and tokenise them."""

    sources: Sequence[Any]
    reading: Reading
    remembered: Layout
    text: TextOptions
    labelled: bool = True
    keep_cells: bool = False
    #: Whether a document may have other than one label.
    several: bool = True

    @property
    def layout(self) -> Layout:
        return self.remembered.under(self.reading)


class Staged(NamedTuple):
    #: The sources' rows as they came, if those were asked for.
    rows: Result | None = None
    #: What the sources call their class column, where that is known.
    class_name: str | None = None


class Stager(Protocol):
    """An engine's way to the tables of `load/staging.sql`. This module is DuckDB's."""

    def stage_sources(self, db: Any, request: Request, /) -> Staged:
        """Read and count sources."""

    def stage_stored(self, db: Any, file: str, options: TextOptions, /) -> None:
        """Count afresh the stored texts that a file selects, ready for `load/recount`."""


def stage_sources(db: DuckDB, request: Request) -> Staged:
    from sqlfs.sources.reader import Reader

    how = request.reading, request.labelled, request.remembered, request.keep_cells, request.several
    reader = Reader(request.sources, *how)
    # Only a file's cells are sure to be fit for a spool, and a Result in memory has no use for one.
    cells: Spool[Mapping[str, object]] | list[Mapping[str, object]] = Spool() if db.streams else []
    header: dict[str, object] = {}

    def keeping_cells() -> Iterator[Document]:
        for document in reader:
            cells.append(row := document.cells or {"name": document.name})
            header.update(row)
            yield document

    stage(db, enumerate(keeping_cells() if request.keep_cells else reader), request.text)
    db.notes += reader.notes
    for skipped in batched(reader.skipped, SKIPS_AT_ONCE, strict=False):
        names, columns = ("name", "class", "reason", "detail"), zip(*skipped, strict=True)
        db.offer("batch", **{name: (str, each) for name, each in zip(names, columns, strict=True)})
        db.query("insert into memory.unread by name select * from batch")
    if not (request.keep_cells and reader.columns):
        return Staged(None, reader.class_name)
    rows = (list(map(row.get, header)) for row in cells)
    return Staged(Result.flowing(list(header) or reader.columns, rows))


def require_documents(engine: Engine) -> None:
    if not len(engine.query("select 1 from memory.new_documents limit 1")):
        unread = engine.read("load/unread_summary")
        why = "{skipped:,} were skipped ({reason})".format(**unread[0]) if unread else "it is empty"
        raise SourceError(
            f"The source gave no labelled documents: {why}. Check it and the options."
        )


stage_stored = count.recount_stored


def stage(db: DuckDB, documents: Iterable[Numbered], options: TextOptions) -> None:
    """Stage documents under the numbers that they come with."""

    def kept_in_order() -> Iterator[count.Texts]:
        total = characters = longest = 0
        for batch in count.batched(db, documents, _as_long):
            texts = [(doc, document.text or "") for doc, document in batch]
            sizes = [len(text) for _, text in texts]
            characters, longest = characters + sum(sizes), max(longest, max(sizes))
            memory.follow_input(db, characters, longest)
            yield texts
            _stage_documents(db, batch)
            _stage_ready_counts(db, batch)
            total += len(batch)
            db.progress(f"Reading: {total:,} documents")

    db.run("load/staging")
    count.count(db, kept_in_order(), options, "memory.new")


def _as_long(numbered: Numbered) -> str:
    """A text that takes as much room in a batch as the document does."""
    _, document = numbered
    return document.text or " " * len(document.counts or ())


def _stage_documents(db: DuckDB, batch: Sequence[Numbered]) -> None:
    docs, documents = zip(*batch, strict=True)
    names, labels, texts, metas, _, tables, keyed, _ = zip(*documents, strict=True)
    db.offer(
        "batch",
        doc=(int, docs),
        name=(str, names),
        **{"class": (str, [label if isinstance(label, str) else None for label in labels])},
        classes=(str, [json.dumps(each) if isinstance(each, tuple) else None for each in labels]),
        text=(str, texts),
        meta=(str, [meta and json.dumps(meta) for meta in metas]),
        table_file=(int, tables),
        keyed=(bool, keyed),
    )
    db.run("load/stage_documents")


def _stage_ready_counts(db: DuckDB, batch: Sequence[Numbered]) -> None:
    rows = [
        (doc, term, times)
        for doc, document in batch
        if document.counts
        for term, times in document.counts.items()
    ]
    if rows:
        docs, terms, counts = zip(*rows, strict=True)
        db.offer("batch", doc=(int, docs), term=(str, terms), count=(int, counts))
        db.query("insert into memory.new_terms by name select * from batch")
