"""Classifying the staged documents, batch by batch, under one rule or many."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from sqlfs.corpus.stage import STAGED
from sqlfs.db.engine import DuckDB, Engine
from sqlfs.model.build import insert_row
from sqlfs.settings import Model

#: Batches this small keep the pairs of documents in the processor's cache.
BATCH_DOCS = 1024
#: Each batch reads all postings, so a large corpus is better served by fewer, larger batches.
LARGEST_BATCH = 16_384
#: An exact search can pair a query with every document. This bounds a batch's pairs.
EXACT_PAIRS = 4_000_000


def declare_trials(db: Engine, trials: Sequence[Model]) -> None:
    """Start a run: number its trials from 1 in `memory.trials`, with no answers yet."""
    db.run("run/start")
    for number, trial in enumerate(trials, 1):
        insert_row(db, "memory.trials", trial=number, **asdict(trial))


def answer(
    db: DuckDB, model: Model, trials: Sequence[int] = (1,), extra: str | None = None
) -> None:
    """Add the answers of some trials to `memory.answers`. They share the model that is in use.

    `extra` names a further file of `sql/run` to run on each batch, into a table of that name.
    """
    db.store("memory.rules", "run/rules", trials=list(trials))
    widest = replace(model, k=db.value("select max(k) from memory.rules"))

    def work(worker: DuckDB, batch: dict[str, int]) -> None:
        answer_batch(worker, widest, "memory.rules", **batch)
        if extra:
            worker.append(f"memory.{extra}", f"run/{extra}", **batch)

    size = _batch_size(db, model)
    db.in_parallel(work, db.read("run/batches", documents=STAGED, size=size))


def answer_batch(db: Engine, model: Model, rules: str, first: int, last: int) -> None:
    """Answer for the staged documents numbered `first` to `last`, under a table of rules."""
    values = asdict(model) | {"counts": "memory.new_terms", "first": first, "last": last}
    db.store("batch_vectors", "run/vectors", **values)
    db.store("batch_neighbors", "run/neighbors", **values)
    db.append("memory.answers", "run/answers", rules=rules)


def settle(db: Engine, min_confidence: float = 0, min_similarity: float = 0) -> None:
    """End a run: `memory.outcomes` gets a row for each trial and document in `memory.asked`."""
    db.store(
        "memory.outcomes",
        "run/outcomes",
        asked="memory.asked",
        rules="memory.trials",
        answers="memory.answers",
        min_confidence=min_confidence,
        min_similarity=min_similarity,
    )


def _batch_size(db: DuckDB, model: Model) -> int:
    corpus: int = db.value("select count(*) from internal.corpus")
    if model.exact:
        return max(EXACT_PAIRS // corpus, 16)
    return min(max(BATCH_DOCS, corpus // 16), LARGEST_BATCH)
