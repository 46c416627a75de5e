"""Tokenising and counting texts on every core, into tables in `memory`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

from sqlfs.db.duck import DuckDB, each_row
from sqlfs.settings import TextOptions
from sqlfs.terms import boilerplate
from sqlfs.text.tokenizer import tokenize_all, tokenizer

#: Documents' numbers, each with its text.
Texts = Sequence[tuple[int, str]]

#: A batch is about a tenth of a second of work, counted in ASCII characters. A character of a text
#: that needs segmenting costs several, and a row as such some more.
BATCH_CHARACTERS = 2_500_000
SEGMENTED_COST = 5
ROW_COST = 250

# Threads do well while most of the work is outside Python. Otherwise, once this many batches show
# that the input is large, processes repay their start.
THREADED_BATCHES = 2
THREADED_PLAIN_BATCHES = 100


def count(db: DuckDB, batches: Iterable[Texts], options: TextOptions, tables: str) -> None:
    """Add to `TABLES_terms` and `TABLES_tokens`. Boilerplate is what `memory.templates` holds."""
    is_plain = tokenizer(options).is_plain

    def tokenize(index: int, texts: Sequence[str]) -> list[str]:
        if is_plain:
            in_process = db.threads <= 2 or index < THREADED_PLAIN_BATCHES
        else:
            in_process = db.threads == 1 or index < THREADED_BATCHES
        if in_process or _is_daemon():
            return tokenize_all(options, texts)
        from loky import get_reusable_executor

        pool = get_reusable_executor(db.threads)
        return list(pool.submit(tokenize_all, options, texts).result())

    def work(worker: DuckDB, job: tuple[int, Texts]) -> None:
        index, batch = job
        if options.strip_boilerplate:
            batch = boilerplate.stripped(worker, batch)
        docs, texts = zip(*batch, strict=True)
        worker.offer("batch", doc=(int, docs), tokens=(str, tokenize(index, texts)))
        worker.append(f"{tables}_terms", "load/count_terms")
        worker.query(f"insert into {tables}_tokens by name select * from batch")

    db.each(work, enumerate(batches))


def recount_stored(db: DuckDB, file: str, options: TextOptions) -> None:
    """Count afresh the stored texts that a file selects, ready for `load/recount`."""
    db.run("load/recounting")
    _count_selected(db, file, options, "memory.recounted")


def recount_staged(db: DuckDB, options: TextOptions) -> None:
    _count_selected(db, "load/staged_texts", options, "memory.new")


def batched[Item](
    db: DuckDB, items: Iterable[Item], text_of: Callable[[Item], str]
) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size, largest = 0, db.sized(BATCH_CHARACTERS)
    for item in items:
        batch.append(item)
        text = text_of(item)
        size += ROW_COST + len(text) * (1 if text.isascii() else SEGMENTED_COST)
        if size >= largest:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _count_selected(db: DuckDB, file: str, options: TextOptions, tables: str) -> None:
    with db.worker() as source:
        source.run(file)
        count(db, batched(db, each_row(source.connection), itemgetter(1)), options, tables)


def _is_daemon() -> bool:
    """A worker of a multiprocessing.Pool may not start processes of its own."""
    from multiprocessing import current_process

    return current_process().daemon
