"""Training the linear method. SQL makes the matrix and keeps the weights; `trainer` finds them."""

import sys
from collections.abc import Iterator
from importlib import import_module
from threading import Thread
from typing import Any, NamedTuple

from sqlfs.db.engine import Engine
from sqlfs.options import MAX_COUNT
from sqlfs.settings import Model
from sqlfs.terms.select import select_features

#: A looser fit is enough to tell how far margins can be trusted.
CALIBRATION_TOLERANCE = 1.0
#: And with several labels, so are this many classes.
CALIBRATION_CLASSES = 128
#: Weights are handed to the engine about this many rows at a time.
BATCH_ROWS = 200_000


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


def gather(engine: Engine, model: Model) -> None:
    """Choose the documents to learn from, and count their pieces. Another method has none."""
    wanted = model.method == "linear"
    engine.store("linear_documents", "linear/documents", wanted=wanted, most=engine.most_trained_on)
    if wanted and model.pieces:
        engine.store("linear_counts", "linear/counts")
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
    classes = _fit(engine, model, "linear_sample", None, is_rough=True)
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


def fit(engine: Engine, model: Model, calibrated: Calibration | None) -> None:
    """Fill the linear method's tables. With no calibration, the usual temperature stands in."""
    _fit(engine, model, "linear_documents", calibrated, is_rough=False)


def _fit(
    engine: Engine, model: Model, training: str, calibrated: Calibration | None, is_rough: bool
) -> int:
    """Learn from a table of documents, and give the number of classes."""
    inputs = {"training": training, "counts": _counts(model)}
    engine.run_stages(
        "linear",
        "margins",
        **inputs,
        pieces=bool(model.pieces),
        # With pieces nothing is selected, and `features` may not exist yet.
        selected="term_doc" if model.pieces else "features",
        most_classes=CALIBRATION_CLASSES if is_rough else MAX_COUNT,
    )
    if not len(engine.query("select 1 from internal.linear_classes limit 1")):
        return 1
    from sqlfs.model import calibration

    intercepts = _keep_weights(engine, _blocks(engine, inputs, is_rough))
    calibrated = calibrated or Calibration(calibration.usual_temperature(len(intercepts)))
    engine.append(
        "internal.linear_fit", "linear/fitted", intercepts=intercepts, **calibrated._asdict()
    )
    return len(intercepts)


def _blocks(engine: Engine, inputs: dict[str, str], is_rough: bool) -> Iterator[tuple[Any, Any]]:
    """For each block of classes: features, and their weights followed by the intercepts."""
    import numpy as np
    from scipy.sparse import csr_array

    from sqlfs.model import trainer

    rows = engine.arrays("linear/rows", **inputs)
    width = engine.value("select count(*) from internal.linear_features")
    places, row_numbers = np.unique(rows["place"], return_inverse=True)
    matrix = _matrix(places, engine.arrays("linear/cells", **inputs), width)
    if engine.is_multi_label:
        own = rows["label"] >= 0
        cells = np.ones(own.sum(), np.float32), (rows["label"][own], row_numbers[own])
        labels = csr_array(cells, (rows["label"].max() + 1, len(places)))
        return trainer.fit_several(matrix, labels, threads=engine.threads)
    tolerance = CALIBRATION_TOLERANCE if is_rough else trainer.TOLERANCE
    blocks = trainer.fit(
        matrix, rows["label"], rows["cost"], tolerance=tolerance, threads=engine.threads
    )
    return ((np.arange(width), weights) for weights in blocks)


def _keep_weights(engine: Engine, blocks: Iterator[tuple[Any, Any]]) -> list[float]:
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

    for block, (features, weights) in enumerate(blocks):
        if sum(len(each[0]) for each in waiting) > BATCH_ROWS:
            flush()
        slots = np.zeros((BLOCK, len(features)), np.float32)
        slots[: weights.shape[1]] = weights[:-1].T
        waiting.append((features.astype(np.int32), np.full(len(features), block, np.int32), slots))
        intercepts += weights[-1].tolist()
    flush()
    return intercepts


def _counts(model: Model) -> str:
    return "linear_counts" if model.method == "linear" and model.pieces else "internal.term_counts"


def _matrix(places: Any, cells: dict[str, Any], width: int) -> Any:
    """SciPy sorts each row, so the order in which the cells came does not matter."""
    import numpy as np
    from scipy.sparse import csr_array

    row_of = np.zeros(places[-1] + 1, np.int32)
    row_of[places] = np.arange(len(places))
    return csr_array(
        (cells["unit"], (row_of[cells["place"]], cells["feature"])), (len(places), width)
    )
