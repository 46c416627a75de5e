"""Training the linear method. SQL makes the matrix and keeps the weights; `trainer` finds them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Event, Thread
from typing import Any, NamedTuple

from sqlfs.db.engine import Engine
from sqlfs.options import MAX_COUNT
from sqlfs.settings import Model
from sqlfs.terms.select import select_features

#: A looser fit is enough to tell how far margins can be trusted, or which labels are doubtful.
ROUGH_TOLERANCE = 1.0
#: With several labels, this many classes are enough for calibration.
CALIBRATION_CLASSES = 128
#: Weights are handed to the engine about this many rows at a time.
BATCH_ROWS = 200_000
#: And the matrix comes from it about this many cells at a time.
BATCH_CELLS = 4_000_000

_SAMPLE = "linear_sample"


class Calibration(NamedTuple):
    """The arguments of `internal.calibrated`. All but the first are for several labels."""

    temperature: float
    shift: float = 0.0
    steepening: float = 0.0
    threshold: float | None = None


def prepare() -> None:
    """Have SciPy imported meanwhile, which on a small corpus takes as long as the fit."""
    if "sqlfs.model.trainer" not in sys.modules:
        Thread(target=import_module, args=["sqlfs.model.trainer"]).start()


def wants_pieces(model: Model) -> bool:
    return model.method == "linear" and bool(model.pieces)


def count_pieces(engine: Engine, documents: str) -> None:
    """Fill `linear_counts` for a table of documents. It serves any model of some of them."""
    engine.store("linear_pieces", "linear/pieces", documents=documents)
    engine.run("linear/counts")


def gather(engine: Engine, model: Model) -> None:
    """Choose the documents to learn from. Another method has none."""
    wanted = model.method == "linear"
    engine.store("linear_documents", "linear/documents", wanted=wanted, most=engine.most_trained_on)
    if wanted and engine.value("select count(*) from internal.corpus") > engine.most_trained_on:
        size = engine.value("select count(*) from linear_documents")
        engine.notes.append(f"The linear method learnt from a stratified sample of {size:,}.")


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
    found = engine.arrays("linear/held_out_margins", counts=_counts(model))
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
    inputs = {"training": training, "counts": _counts(model)}
    engine.run_stages(
        "linear",
        "margins",
        **inputs,
        pieces=bool(model.pieces),
        # With pieces nothing is selected, and `features` may not exist yet.
        selected="term_doc" if model.pieces else "features",
        most_classes=CALIBRATION_CLASSES if training == _SAMPLE else MAX_COUNT,
    )
    if not len(engine.query("select 1 from internal.linear_classes limit 1")):
        yield
        return
    from sqlfs.model import calibration

    with _in_background(_blocks(engine, inputs, is_rough), engine.threads) as blocks:
        yield
        intercepts = _keep_weights(engine, blocks())
    calibrated = calibrated or Calibration(calibration.usual_temperature(len(intercepts)))
    engine.append(
        "internal.linear_fit", "linear/fitted", intercepts=intercepts, **calibrated._asdict()
    )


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


def _blocks(engine: Engine, inputs: dict[str, str], is_rough: bool) -> Iterator[Any]:
    """The trainer's blocks. Drawing them needs the engine no more."""
    import numpy as np
    from scipy.sparse import csr_array

    from sqlfs.model import trainer

    rows = engine.arrays("linear/rows", **inputs)
    places, row_numbers = np.unique(rows["place"], return_inverse=True)
    matrix = _matrix(engine, inputs, places)
    if engine.is_multi_label:
        own = rows["label"] >= 0
        cells = np.ones(own.sum(), np.float32), (rows["label"][own], row_numbers[own])
        labels = csr_array(cells, (rows["label"].max() + 1, len(places)))
        return trainer.fit_several(matrix, labels, threads=engine.threads)
    tolerance = ROUGH_TOLERANCE if is_rough else trainer.TOLERANCE
    return trainer.fit(
        matrix, rows["label"], rows["cost"], tolerance=tolerance, threads=engine.threads
    )


def _matrix(engine: Engine, inputs: dict[str, str], places: Any) -> Any:
    """SciPy sorts each row, so the order in which the cells come does not matter."""
    import numpy as np
    from scipy.sparse import csr_array

    sql = "select count(*), coalesce(sum(docs), 0) from internal.linear_features"
    width, size = engine.query(sql).rows[0]
    row_of = np.zeros(places[-1] + 1, np.int32)
    row_of[places] = np.arange(len(places))
    rows, features, units = (np.empty(size, kind) for kind in (np.int32, np.int32, np.float32))
    parts, end = size // engine.sized(BATCH_CELLS) + 1, 0
    for batch in engine.batches(inputs["training"], -(-len(places) // parts)):
        cells = engine.arrays("linear/cells", **inputs, **batch)
        start, end = end, end + len(cells["unit"])
        rows[start:end] = row_of[cells["place"]]
        features[start:end] = cells["feature"]
        units[start:end] = cells["unit"]
    return csr_array((units[:end], (rows[:end], features[:end])), (len(places), width))


def _keep_weights(engine: Engine, blocks: Iterator[Any]) -> list[float]:
    """Fill `internal.linear_weights`, and give the intercepts."""
    import numpy as np

    from sqlfs.model.trainer import BLOCK

    intercepts: list[float] = []
    waiting: list[tuple[Any, Any, Any]] = []

    def flush() -> None:
        features, numbers, slots = (np.hstack(each) for each in zip(*waiting, strict=True))
        columns = {f"w{slot}": column for slot, column in enumerate(slots, 1)}
        engine.offer_arrays("fitted", feature=features, block=numbers, **columns)
        engine.query("insert into internal.linear_weights by name select * from fitted")
        waiting.clear()

    for number, (features, weights, own_intercepts) in enumerate(blocks):
        if sum(len(each[0]) for each in waiting) > engine.sized(BATCH_ROWS):
            flush()
        slots = np.zeros((BLOCK, len(features)), np.float32)
        slots[: len(weights)] = weights
        waiting.append((features.astype(np.int32), np.full(len(features), number, np.int32), slots))
        intercepts += own_intercepts.tolist()
    flush()
    return intercepts


def _counts(model: Model) -> str:
    return "linear_counts" if wants_pieces(model) else "internal.term_counts"
