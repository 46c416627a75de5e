"""The `tune` command: try a grid of settings, sharing what they have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from sqlfs.db.engine import DuckDB
from sqlfs.model.build import metric_scope
from sqlfs.model.evaluate import Testing
from sqlfs.model.runs import Run
from sqlfs.result import Result
from sqlfs.settings import METHODS, Model, check_choice

SCORES = ("accuracy", "macro_f1")


@dataclass(frozen=True, kw_only=True)
class Grid:
    """The values to try on each axis. What has no axis stays as the warehouse has it."""

    metric: tuple[str, ...] = ("ig", "chi2")
    top: tuple[int, ...] = (1_000, 4_000, 20_000, 100_000)
    k: tuple[int, ...] = (5, 10, 15, 20)
    method: tuple[str, ...] = METHODS
    weighting: tuple[str, ...] = ()
    exact: bool | None = None
    score: str = "accuracy"

    def __post_init__(self) -> None:
        check_choice("score", self.score, SCORES)


def trials(db: DuckDB, base: Model, grid: Grid) -> Sequence[Model]:
    """The grid's models, with those that share vectors next to each other."""
    for metric in grid.metric:
        metric_scope(db, metric)
    if grid.exact is not None and grid.exact != base.exact:
        base = replace(base, exact=grid.exact, doc_terms=Model.doc_terms)
    rules = [
        {"method": method, "k": k}
        for method in grid.method
        for k in (grid.k if method in ("knn", "blend") else grid.k[-1:])
    ]
    axes = product(grid.weighting or [base.weighting], grid.metric, grid.top, rules)
    models = (
        replace(base, weighting=weighting, metric=metric, top=top, **rule)  # type: ignore[arg-type]
        for weighting, metric, top, rule in axes
    )
    return list(dict.fromkeys(models))


def tune(run: Run, test: Testing, grid: Grid) -> tuple[Result, Model]:
    """A row for each trial, and the best one's model."""
    notes = test.put_to(run)
    result = run.db.read("run/trials", score=grid.score)
    best = run.trials[result.column("best").index(True)]
    return Result(result.columns, result.rows, notes), best
