"""Training the linear method. SQL makes the matrix and keeps the weights; `trainer` finds them."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from threading import Event, Thread
from typing import Any, NamedTuple

from sqlfs.db.engine import Engine
from sqlfs.options import MAX_COUNT
from sqlfs.settings import Model
from sqlfs.terms.select import select_features

#: With several labels, this many classes are enough for calibration.
CALIBRATION_CLASSES = 128
#: The pieces of this many documents are counted at a time, which keeps the counts in the cache.
BATCH_DOCS = 32_768

_SAMPLE = "linear_sample"


class Calibration(NamedTuple):
    """The arguments of `internal.calibrated`. All but the first are for several labels."""

    temperature: float
    shift: float = 0.0
    steepening: float = 0.0
    threshold: float | None = None


def prepare(models: Sequence[Model]) -> None:
    """Have SciPy imported meanwhile, which on a small corpus takes as long as the fit."""
    if _learners(models) and "sqlfs.model.transfer" not in sys.modules:
        Thread(target=import_module, args=["sqlfs.model.transfer"]).start()


def gather(engine: Engine, models: Sequence[Model]) -> None:
    """Choose the documents to learn from. There are none, unless one of the models is linear."""
    wanted, most = bool(_learners(models)), engine.most_trained_on
    engine.store("linear_documents", "linear/documents", wanted=wanted, most=most)
    if wanted and engine.value("select count(*) from internal.corpus") > most:
        size = engine.value("select count(*) from linear_documents")
        engine.notes.append(f"The linear method learnt from a stratified sample of {size:,}.")


def count_features(
    engine: Engine, models: Sequence[Model], documents: str = "linear_documents"
) -> None:
    """Fill `linear_counts` for a table of documents. It serves those models of any part of them."""
    learners = _learners(models)
    size, pieces = engine.sized(BATCH_DOCS), any(model.pieces for model in learners)
    engine.store_batched("linear_pieces", "linear/pieces", documents, size, pieces=pieces)
    engine.run("linear/counts", documents=documents, wanted=bool(learners))


def calibrate(engine: Engine, model: Model) -> Calibration:
    """From a model of a sample that is tried on documents outside it.

    Its features and factors come from the sample alone, or its margins would look too good.
    """
    from sqlfs.model import calibration

    engine.run("linear/sample")
    if not model.pieces:
        for name in "counts", "sizes":
            engine.store(f"sample_{name}", f"linear/sample_{name}")
        select_features(engine, model, counts="sample_counts", sizes="sample_sizes")
    with fitting(engine, model, None, is_rough=True, training=_SAMPLE):
        classes = engine.value("select count(*) from internal.linear_classes") or 1
    found = engine.arrays("linear/held_out_margins")
    if engine.is_multi_label:
        margins, is_label = found["margin"], found["is_label"].astype("int32")
        fitted = Calibration(*calibration.sigmoid(margins, is_label))
        engine.offer_arrays("held_out_margins", margin=margins, is_label=is_label)
        best = engine.read("thresholds/linear", **fitted._asdict(), labels=int(is_label.sum()))
        return fitted._replace(**best[0])
    margins, is_label = (found[name].reshape(-1, classes) for name in ("margin", "is_label"))
    sql = "select count(*) / greatest(count_if(in_sample), 1) from linear_documents"
    growth = engine.value(sql) or 1
    return Calibration(calibration.temperature(margins, is_label.argmax(axis=1), growth))


@contextmanager
def fitting(
    engine: Engine,
    model: Model,
    calibrated: Calibration | None,
    is_rough: bool,
    training: str = "linear_documents",
) -> Iterator[None]:
    """Fill the linear method's tables. Meanwhile they stand empty, and the engine is free.

    With no calibration, the usual temperature stands in.
    """
    engine.store_once("linear_factors", "linear/factors", training=training)
    engine.run_stages(
        "linear",
        training=training,
        pieces=bool(model.pieces),
        # With pieces nothing is selected, and `features` may not exist yet.
        selected="term_doc" if model.pieces else "features",
        most_classes=CALIBRATION_CLASSES if training == _SAMPLE else MAX_COUNT,
    )
    engine.define("margins")
    if not len(engine.query("select 1 from internal.linear_classes limit 1")):
        yield
        return
    from sqlfs.model import calibration, transfer

    with _in_background(transfer.blocks(engine, training, is_rough), engine.threads) as blocks:
        yield
        intercepts = transfer.keep_weights(engine, blocks())
    calibrated = calibrated or Calibration(calibration.usual_temperature(len(intercepts)))
    engine.append(
        "internal.linear_fit", "linear/fitted", intercepts=intercepts, **calibrated._asdict()
    )


def _learners(models: Sequence[Model]) -> list[Model]:
    return [model for model in models if model.method == "linear"]


@contextmanager
def _in_background(items: Iterator[Any], threads: int) -> Iterator[Callable[[], Iterator[Any]]]:
    """Draw the items on another thread, if there is one to spare, until they are asked for."""
    from concurrent.futures import ThreadPoolExecutor

    drawn: list[Any] = []
    is_wanted = Event()

    def draw() -> None:
        while threads > 1 and not is_wanted.is_set() and (item := next(items, None)) is not None:
            drawn.append(item)

    def all_items() -> Iterator[Any]:
        is_wanted.set()
        drawing.result()
        yield from drawn
        yield from items

    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(draw)
        try:
            yield all_items
        finally:
            is_wanted.set()
