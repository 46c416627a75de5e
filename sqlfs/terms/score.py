"""Scoring terms by one metric."""

from typing import Any

from sqlfs.db.engine import Engine
from sqlfs.options import check_choice

WHOLE_CORPUS = {"counts": "internal.whole_counts", "sizes": "internal.whole_sizes"}

_FILES = {"class": "per_class", "term": "whole_term", "max": "summary", "avg": "summary"}
_INPUTS = ("counts", "sizes", "metric", "direction", "min_docs", "class")


def metric_scope(engine: Engine, metric: str) -> str:
    """`class` for a metric that gives a score in each class. Other scopes give one for a term."""
    scopes: dict[str, str] = dict(engine.query("select metric, scope from metrics").rows)
    check_choice("metric", metric, scopes)
    return scopes[metric]


def score(engine: Engine, **values: Any) -> str:
    """Fill the working table `scores` by a metric, and give the metric's scope."""
    scope, values = metric_scope(engine, values["metric"]), {"class": None} | WHOLE_CORPUS | values
    engine.store_once("scores", f"top/{_FILES[scope]}", **{name: values[name] for name in _INPUTS})
    return scope
