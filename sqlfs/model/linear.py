"""Training the linear method. SQL makes the matrix and keeps the weights; `trainer` finds them."""

from typing import Any

from sqlfs.db.engine import Engine
from sqlfs.settings import Model
from sqlfs.terms.select import select_features

#: A looser fit is enough to tell how far margins can be trusted.
CALIBRATION_TOLERANCE = 1.0


def gather(engine: Engine, model: Model) -> None:
    """Choose the documents to learn from, and count their pieces. Another method has none."""
    wanted = model.method == "linear"
    engine.store("linear_documents", "linear/documents", wanted=wanted, most=engine.most_trained_on)
    if wanted and model.pieces:
        engine.store("linear_counts", "linear/counts")
    if wanted and engine.value("select count(*) from internal.corpus") > engine.most_trained_on:
        size = engine.value("select count(*) from linear_documents")
        engine.notes.append(f"The linear method learnt from a stratified sample of {size:,}.")


def calibrate(engine: Engine, model: Model) -> float:
    """The temperature, from a model of a sample that is tried on documents outside it.

    Its features and factors come from the sample alone, or its margins would look too good.
    """
    from sqlfs.model import trainer

    engine.run("linear/sample")
    if not model.pieces:
        for name in "counts", "sizes":
            engine.store(f"sample_{name}", f"linear/sample_{name}")
        select_features(engine, model, counts="sample_counts", sizes="sample_sizes")
    classes = _fit(engine, model, "linear_sample", None, CALIBRATION_TOLERANCE)
    found = engine.arrays("linear/held_out_margins", counts=_counts(model))
    margins, is_label = (found[name].reshape(-1, classes) for name in ("margin", "is_label"))
    sql = "select count(*) / greatest(count_if(in_sample), 1) from linear_documents"
    return trainer.temperature(margins, is_label.argmax(axis=1), engine.value(sql) or 1)


def fit(engine: Engine, model: Model, temperature: float | None) -> None:
    """Fill the linear method's tables. With no `temperature`, the usual one stands in."""
    _fit(engine, model, "linear_documents", temperature, None)


def _fit(
    engine: Engine, model: Model, training: str, temperature: float | None, tolerance: float | None
) -> int:
    """Learn from a table of documents, and give the number of classes."""
    inputs = {"training": training, "counts": _counts(model)}
    # With pieces nothing is selected, and `features` may not exist yet.
    selected = "term_doc" if model.pieces else "features"
    engine.run_stages("linear", **inputs, pieces=bool(model.pieces), selected=selected)
    if not len(engine.query("select 1 from internal.linear_classes limit 1")):
        return 1
    import numpy as np

    from sqlfs.model import trainer

    rows = engine.arrays("linear/rows", **inputs)
    width = engine.value("select count(*) from internal.linear_features")
    matrix = _matrix(rows["place"], engine.arrays("linear/cells", **inputs), width)
    tolerance = tolerance or trainer.TOLERANCE
    blocks = trainer.fit(
        matrix, rows["label"], rows["cost"], tolerance=tolerance, threads=engine.threads
    )
    intercepts: list[float] = []
    for block, weights in enumerate(blocks):
        slots = np.zeros((trainer.BLOCK, width), np.float32)
        slots[: weights.shape[1]] = weights[:-1].T
        columns = {f"w{slot}": column for slot, column in enumerate(slots, 1)}
        engine.offer_arrays("fitted", feature=np.arange(width, dtype=np.int32), **columns)
        sql = "insert into internal.linear_weights by name select *, $block as block from fitted"
        engine.query(sql, block=block)
        intercepts += weights[-1].tolist()
    temperature = temperature or trainer.usual_temperature(len(intercepts))
    values = {"intercepts": intercepts, "temperature": temperature}
    engine.append("internal.linear_fit", "linear/fitted", **values)
    return len(intercepts)


def _counts(model: Model) -> str:
    return "linear_counts" if model.method == "linear" and model.pieces else "term_doc"


def _matrix(places: Any, cells: dict[str, Any], width: int) -> Any:
    """SciPy sorts each row, so the order in which the cells came does not matter."""
    import numpy as np
    from scipy.sparse import csr_array

    row_of = np.zeros(places[-1] + 1, np.int32)
    row_of[places] = np.arange(len(places))
    return csr_array(
        (cells["unit"], (row_of[cells["place"]], cells["feature"])), (len(places), width)
    )
