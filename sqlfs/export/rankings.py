"""Rankings that are worked out once, down to a fixed rank, for pages and files to read."""

from collections.abc import Mapping

from sqlfs.db.duck import DuckDB
from sqlfs.terms.score import metric_scope, score


def store_ranks(db: DuckDB, floors: Mapping[str, int], top: int, *, by_class: bool) -> None:
    """Fill the working table `ranks`, by each metric and among terms with its `min_docs`.

    `by_class` ranks whole-term metrics within classes too.
    """
    db.store("rank_candidates", "export/rank_candidates", top=top)
    for index, (metric, min_docs) in enumerate(floors.items()):
        inputs = {"counts": "rank_candidates"} if metric_scope(db, metric) == "class" else {}
        score(db, metric=metric, direction="for", min_docs=min_docs, **inputs)
        keep = db.append if index else db.store
        keep("ranks", "export/ranks", top=top, by_class=by_class)
