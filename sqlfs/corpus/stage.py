"""Tokenising and counting documents on every core, into `memory.new_documents` and `new_terms`."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SourceError
from sqlfs.result import Result
from sqlfs.settings import Layout, Reading, TextOptions
from sqlfs.sources.records import Document
from sqlfs.text.tokenizer import tokenize_all, tokenizer

#: As `internal.lead_length`, which a first load has yet to install when it needs this.
LEAD_LENGTH = 40

#: A batch is about a tenth of a second of work, counted in ASCII characters. A character of a text
#: that needs segmenting costs several, and a row as such some more.
BATCH_CHARACTERS = 2_500_000
SEGMENTED_COST = 5
ROW_COST = 250

# Threads do well while most of the work is outside Python. Otherwise, once this many batches show
# that the input is large, processes repay their start.
THREADED_BATCHES = 2
THREADED_PLAIN_BATCHES = 100


@dataclass(frozen=True)
class _Batch:
    index: int
    docs: Sequence[int]
    documents: Sequence[Document]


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
    cells: list[Mapping[str, object]] = []

    def keeping_cells() -> Iterator[Document]:
        for document in reader:
            cells.append(document.cells or {"name": document.name})
            yield document

    stage(db, enumerate(keeping_cells() if request.keep_cells else reader), request.text)
    db.notes += reader.notes
    if reader.skipped:
        names, columns = ("name", "class", "reason", "detail"), zip(*reader.skipped, strict=True)
        db.offer("batch", **{name: (str, each) for name, each in zip(names, columns, strict=True)})
        db.query("insert into memory.unread by name select * from batch")
    if not (request.keep_cells and reader.columns):
        return Staged(None, reader.class_name)
    header = list(dict.fromkeys(name for row in cells for name in row)) or reader.columns
    return Staged(Result(header, [[row.get(name) for name in header] for row in cells]))


def require_documents(engine: Engine) -> None:
    if not len(engine.query("select 1 from memory.new_documents limit 1")):
        unread = engine.read("load/unread_summary")
        why = "{skipped:,} were skipped ({reason})".format(**unread[0]) if unread else "it is empty"
        raise SourceError(
            f"The source gave no labelled documents: {why}. Check it and the options."
        )


def stage_stored(db: DuckDB, file: str, options: TextOptions) -> None:
    def stored() -> Iterator[tuple[int, Document]]:
        while rows := source.connection.fetchmany(1000):
            yield from ((doc, Document("", None, text)) for doc, text in rows)

    with db.worker() as source:
        source.run(file)
        stage(db, stored(), options)
    for name in "terms", "leads":
        db.query(f"drop table if exists memory.recounted_{name}")
        db.query(f"alter table memory.new_{name} rename to recounted_{name}")


def stage(db: DuckDB, documents: Iterable[tuple[int, Document]], options: TextOptions) -> None:
    """Stage documents under the numbers that they come with."""
    is_plain = tokenizer(options).is_plain

    def tokenize(batch: _Batch) -> list[str]:
        texts = [document.text or "" for document in batch.documents]
        if is_plain:
            in_process = db.threads <= 2 or batch.index < THREADED_PLAIN_BATCHES
        else:
            in_process = db.threads == 1 or batch.index < THREADED_BATCHES
        if in_process or _is_daemon():
            return tokenize_all(options, texts)
        from loky import get_reusable_executor

        pool = get_reusable_executor(db.threads)
        return list(pool.submit(tokenize_all, options, texts).result())

    def count(worker: DuckDB, batch: _Batch) -> None:
        worker.offer("batch", doc=(int, batch.docs), terms=(str, tokenize(batch)))
        worker.append("memory.new_terms", "load/count_terms")
        worker.append("memory.new_leads", "load/leads", length=LEAD_LENGTH)
        _stage_ready_counts(worker, batch)

    def kept_in_order() -> Iterator[_Batch]:
        total = 0
        for batch in _batches(documents):
            yield batch
            _stage_documents(db, batch)
            total += len(batch.docs)
            db.progress(f"Reading: {total:,} documents")

    db.run("load/staging")
    db.each(count, kept_in_order())


def _is_daemon() -> bool:
    """A worker of a multiprocessing.Pool may not start processes of its own."""
    from multiprocessing import current_process

    return current_process().daemon


def _batches(documents: Iterable[tuple[int, Document]]) -> Iterator[_Batch]:
    index = size = 0
    docs: list[int] = []
    members: list[Document] = []
    for doc, document in documents:
        docs.append(doc)
        members.append(document)
        text = document.text or ""
        size += ROW_COST + len(text or document.counts or "") * (
            1 if text.isascii() else SEGMENTED_COST
        )
        if size >= BATCH_CHARACTERS:
            yield _Batch(index, docs, members)
            index, size, docs, members = index + 1, 0, [], []
    if docs:
        yield _Batch(index, docs, members)


def _stage_documents(db: DuckDB, batch: _Batch) -> None:
    names, labels, texts, metas, _, tables, keyed, _ = zip(*batch.documents, strict=True)
    db.offer(
        "batch",
        doc=(int, batch.docs),
        name=(str, names),
        **{"class": (str, [label if isinstance(label, str) else None for label in labels])},
        classes=(str, [json.dumps(each) if isinstance(each, tuple) else None for each in labels]),
        text=(str, texts),
        meta=(str, [meta and json.dumps(meta) for meta in metas]),
        table_file=(int, tables),
        keyed=(bool, keyed),
    )
    db.run("load/stage_documents")


def _stage_ready_counts(db: DuckDB, batch: _Batch) -> None:
    rows = [
        (doc, term, count)
        for doc, document in zip(batch.docs, batch.documents, strict=True)
        if document.counts
        for term, count in document.counts.items()
    ]
    if rows:
        docs, terms, counts = zip(*rows, strict=True)
        db.offer("batch", doc=(int, docs), term=(str, terms), count=(int, counts))
        db.query("insert into memory.new_terms by name select * from batch")
