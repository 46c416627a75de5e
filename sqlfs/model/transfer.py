"""The trainer's two ends: a matrix from the engine, and weights back into it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from sqlfs.db.engine import Engine
from sqlfs.model import trainer

#: A looser fit is enough to tell how far margins can be trusted, or which labels are doubtful.
ROUGH_TOLERANCE = 1.0
#: Weights are handed to the engine about this many rows at a time.
BATCH_ROWS = 500_000
#: And the matrix comes from it about this many cells at a time.
BATCH_CELLS = 4_000_000


def blocks(engine: Engine, training: str, is_rough: bool) -> Iterator[trainer.Block]:
    """The fit to a table of documents. Drawing its blocks does the work, and needs no engine."""
    rows = engine.arrays("linear/rows", training=training)
    places, row_numbers = np.unique(rows["place"], return_inverse=True)
    # In a list, so that the fit can let go of them.
    cells = [_cells(engine, training, places)]

    def fit() -> Iterator[trainer.Block]:
        # SciPy sorts each row, so the order in which the cells came does not matter.
        matrix = cells.pop().tocsr()
        if engine.is_multi_label:
            own = rows["label"] >= 0
            ones = np.ones(own.sum(), np.float32), (rows["label"][own], row_numbers[own])
            labels = sparse.csr_array(ones, (rows["label"].max() + 1, len(places)))
            yield from trainer.fit_several(matrix, labels, threads=engine.threads)
        else:
            tolerance = ROUGH_TOLERANCE if is_rough else trainer.TOLERANCE
            yield from trainer.fit(
                matrix, rows["label"], rows["cost"], tolerance=tolerance, threads=engine.threads
            )

    return fit()


def _cells(engine: Engine, training: str, places: Any) -> Any:
    """The matrix, with its cells in any order."""
    sql = "select max(feature) + 1, sum(docs) from internal.linear_features"
    width, size = (each or 0 for each in engine.query(sql).rows[0])
    row_of = np.zeros(places[-1] + 1, np.int32)
    row_of[places] = np.arange(len(places))
    rows, features, units = (np.empty(size, kind) for kind in (np.int32, np.int32, np.float32))
    parts, end = size // engine.sized(BATCH_CELLS) + 1, 0
    for batch in engine.batches(training, -(-len(places) // parts)):
        cells = engine.arrays("linear/cells", training=training, **batch)
        start, end = end, end + len(cells["unit"])
        rows[start:end] = row_of[cells["place"]]
        features[start:end] = cells["feature"]
        units[start:end] = cells["unit"]
    return sparse.coo_array((units[:end], (rows[:end], features[:end])), (len(places), width))


def keep_weights(engine: Engine, fitted: Iterator[trainer.Block]) -> list[float]:
    """Fill `internal.linear_weights`, and give the intercepts."""
    intercepts: list[float] = []
    waiting: list[tuple[Any, Any, Any]] = []

    def flush() -> None:
        features, numbers, slots = (np.hstack(each) for each in zip(*waiting, strict=True))
        columns = {f"w{slot}": column for slot, column in enumerate(slots, 1)}
        engine.offer_arrays("fitted", feature=features, block=numbers, **columns)
        engine.query("insert into internal.linear_weights by name select * from fitted")
        waiting.clear()

    for number, (features, weights, own_intercepts) in enumerate(fitted):
        if sum(len(each[0]) for each in waiting) > engine.sized(BATCH_ROWS):
            flush()
        slots = np.zeros((trainer.BLOCK, len(features)), np.float32)
        slots[: len(weights)] = weights
        waiting.append((features.astype(np.int32), np.full(len(features), number, np.int32), slots))
        intercepts += own_intercepts.tolist()
    flush()
    return intercepts
