"""The confidence from which a multi-label model gives a class."""

from sqlfs.db.engine import Engine
from sqlfs.settings import Model


def of_neighbors(engine: Engine, model: Model) -> float:
    """For the vectors in use, under the model's k and vote."""
    size = engine.value("select count(*) from internal.corpus")
    return float(engine.read("thresholds/knn", **vars(model), corpus_size=size).rows[0][0])


def keep(engine: Engine, method: str, threshold: float) -> None:
    engine.append("internal.thresholds", "thresholds/row", method=method, threshold=threshold)
