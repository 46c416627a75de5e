"""The `tune` command: try a grid of settings, sharing what they have in common."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.model import build, saved
from sqlfs.model.folds import Split
from sqlfs.model.run import Run
from sqlfs.options import Options, check_choice, option
from sqlfs.result import Result
from sqlfs.settings import METHODS, Model
from sqlfs.terms.score import metric_scope
from sqlfs.terms.select import stored_lists

#: What a trial is scored by, for one class a document and for several. The first usually decides.
ONE_SCORES = ("accuracy", "macro_f1")
SEVERAL_SCORES = ("micro_f1", "macro_f1", "precision_at_1", "exact_match")


@dataclass(frozen=True, kw_only=True)
class Tuning(Options):
    """The values to try on each axis. What has no axis stays as the warehouse has it."""

    metric: tuple[str, ...] = option(("ig", "chi2"), "Metrics to try.", metavar="A,B")
    top: tuple[int, ...] = option((1_000, 4_000, 20_000, 100_000), "Sizes to try.", metavar="A,B")
    k: tuple[int, ...] = option((5, 10, 15, 20), "Numbers of neighbours.", "-k", metavar="A,B")
    method: tuple[str, ...] = option(METHODS, "Classifiers to try.", metavar="A,B")
    weighting: tuple[str, ...] = option((), "Weightings to try, not the stored.", metavar="A,B")
    exact: bool | None = option(None, "As for select. Default as stored.", "--exact/--no-exact")
    score: str | None = option(
        None, "What decides. Default accuracy, or micro_f1.", choices=("accuracy", *SEVERAL_SCORES)
    )
    apply: bool = option(False, "Make the best trial the model.")


def tune(db: DuckDB, tuning: Tuning, split: Split | None) -> tuple[Result, Model]:
    """A row for each trial, and the best one's model."""
    scores = SEVERAL_SCORES if db.is_multi_label else ONE_SCORES
    check_choice("score for this corpus", score := tuning.score or scores[0], scores)
    if tuning.method == METHODS:
        tuning = replace(tuning, method=build.methods(db))
    trials = _trials(db, tuning)
    Run(db, trials, calibrated=False).answer(split)
    result = db.read("tune/trials", score=score, scores=list(scores))
    return result, trials[result.column("best").index(True)]


def apply(db: DuckDB, best: Model, facts: dict[str, Any]) -> dict[str, Any]:
    """Adopt the best model. The tune that chose it then describes the warehouse as it is."""
    was_current = facts["model_state"] == saved.model_state(db)
    build.adopt(db, best)
    return facts | saved.circumstances(db) if was_current else facts


def _trials(db: DuckDB, tuning: Tuning) -> Sequence[Model]:
    """The grid's models, with those that share vectors next to each other."""
    base = replace(stored.model(db), pieces=False)
    for metric in tuning.metric:
        metric_scope(db, metric)
    if tuning.exact is not None and tuning.exact != base.exact:
        base = replace(base, exact=tuning.exact, doc_terms=Model.doc_terms)
    rules = [
        (method, k)
        for method in tuning.method
        for k in (tuning.k if method in ("knn", "blend") else tuning.k[-1:])
    ]
    axes = product(tuning.weighting or [base.weighting], tuning.metric, tuning.top, rules)
    vote = None if base.vote == base.usual_vote else base.vote
    models = (
        replace(base, vote=vote, weighting=weighting, metric=metric, top=top, method=method, k=k)
        for weighting, metric, top, (method, k) in axes
    )
    # Unless the search is about selection, selecting nothing is a candidate too.
    is_open = (tuning.metric, tuning.top) == (Tuning.metric, Tuning.top)
    if is_open and "linear" in tuning.method and not any(stored_lists(db)):
        return [replace(base, method="linear", pieces=True), *dict.fromkeys(models)]
    return list(dict.fromkeys(models))
