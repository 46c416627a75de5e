"""Tokenising and counting documents on every core, into `memory.new_documents` and `new_terms`."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlfs.db.engine import DuckDB
from sqlfs.settings import TextOptions
from sqlfs.sources.records import Document
from sqlfs.text.tokenizer import tokenize_all, tokenizer

#: Told what is going on, in a few words, whenever that changes.
Progress = Callable[[str], None]

STAGED = "memory.new_documents"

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


def stage(
    db: DuckDB, documents: Iterable[tuple[int, Document]], options: TextOptions, progress: Progress
) -> None:
    """Stage documents under the numbers that they come with."""
    is_plain = tokenizer(options).is_plain

    def tokenize(batch: _Batch) -> list[str]:
        texts = [document.text or "" for document in batch.documents]
        if is_plain:
            in_process = db.threads <= 2 or batch.index < THREADED_PLAIN_BATCHES
        else:
            in_process = db.threads == 1 or batch.index < THREADED_BATCHES
        if in_process:
            return tokenize_all(options, texts)
        from loky import get_reusable_executor

        pool = get_reusable_executor(db.threads)
        return list(pool.submit(tokenize_all, options, texts).result())

    def count(worker: DuckDB, batch: _Batch) -> None:
        worker.offer("batch", doc=(int, batch.docs), terms=(str, tokenize(batch)))
        worker.append("memory.new_terms", "load/count_terms")
        _stage_ready_counts(worker, batch)

    def kept_in_order() -> Iterator[_Batch]:
        total = 0
        for batch in _batches(documents):
            yield batch
            _stage_documents(db, batch)
            total += len(batch.docs)
            progress(f"Reading: {total:,} documents")

    db.run("load/staging")
    db.in_parallel(count, kept_in_order())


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
        **{"class": (str, labels)},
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
