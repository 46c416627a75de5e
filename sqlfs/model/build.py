"""Building the derived tables, from counts to class weights, on any engine."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlfs.db import schema, stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model import linear, saved, thresholds
from sqlfs.result import Result
from sqlfs.settings import METHODS, SELECTING, Model
from sqlfs.terms.select import TermLists, select_features, store_lists, stored_lists

#: DuckDB keeps each document's heaviest terms in a heap, which it cannot spill to disk.
TRAINING_BATCH = 50_000


class Needs(NamedTuple):
    """What a model must have. One that is not kept may do with less."""

    vectors: bool = True
    calibration: bool = True
    #: Whether the linear method is fitted to its usual tolerance.
    precision: bool = True


EVERYTHING = Needs()


def rebuild(engine: Engine, model: Model | None = None) -> None:
    """Build all that follows from the base tables: under the stored settings, or else `model`."""
    count(engine)
    adopt(engine, model or stored.model(engine), publishing=True)


def count(engine: Engine, by_term: bool = True) -> None:
    """Size the classes. A workspace that selects no terms can do without their counts."""
    engine.run_stages("sizes", *["counts"] * by_term)
    engine.define("scores")


def adopt(engine: Engine, model: Model, publishing: bool = False) -> None:
    """Make a model the warehouse's, and if `publishing` install the views and macros afresh."""
    train(engine, model, publishing)
    engine.query("delete from settings")
    engine.insert_row("settings", **vars(model))
    if isinstance(engine, DuckDB):
        saved.review(engine)


def train(engine: Engine, model: Model, publishing: bool = False) -> None:
    """Build a whole model from the counts."""
    check_method(engine, model.method)
    linear.gather(engine, [model])
    linear.count_features(engine, [model])
    train_gathered(engine, model, EVERYTHING, publishing)


def train_gathered(engine: Engine, model: Model, needs: Needs, publishing: bool = False) -> None:
    """What follows once `linear` has its inputs. It is the main line, with all else beside it."""
    is_calibrated = (needs.calibration or engine.is_multi_label) and model.method == "linear"

    def index(own: Engine) -> None:
        if needs.vectors and model.pieces:
            select_features(own, model)
        if needs.vectors:
            _weigh(own, model)

    def define(own: Engine) -> None:
        own.define("methods")
        if publishing and isinstance(own, DuckDB):
            schema.publish(own)

    with engine.sideline() as side:
        if model.pieces:
            side.add(index)
        calibration = linear.calibrate(engine, model) if is_calibrated else None
        if not model.pieces:
            # Not earlier, since calibration selects by its sample.
            select_features(engine, model)
            side.add(index)
        # Views and macros need every table to exist, and calibration has made the linear ones.
        if is_calibrated:
            side.add(define)
        with linear.fitting(engine, model, calibration, is_rough=not needs.precision):
            if not is_calibrated:
                side.add(define)
            side.catch_up()
    if calibration and calibration.threshold:
        thresholds.keep(engine, "linear", calibration.threshold)
    if needs.vectors and engine.is_multi_label:
        thresholds.keep(engine, "knn", thresholds.of_neighbors(engine, model))


def methods(engine: Engine) -> tuple[str, ...]:
    """Naive Bayes chooses one class among all, which is no use for several labels."""
    return ("knn", "linear") if engine.is_multi_label else METHODS


def check_method(engine: Engine, method: str) -> None:
    if method not in methods(engine):
        raise UsageError(
            f"The method {method} gives one class, so a multi-label corpus cannot use it. "
            "Choose linear or knn with --method: for a stored model, in `sqlfs select`."
        )


def _weigh(engine: Engine, model: Model) -> None:
    engine.run_stages("weights", weighting=model.weighting)
    engine.define("weighing")
    size = engine.sized(TRAINING_BATCH)
    engine.store_batched(
        "training_vectors", "select/training_vectors", "internal.corpus", size, **vars(model)
    )
    engine.run_stages("model", vectors="training_vectors", exact=model.exact)


def select(engine: Engine, given: Mapping[str, Any], lists: TermLists) -> Result:
    """The `select` command. What is not given takes its default, whatever was stored before."""
    wanted, unwanted = lists.read()
    # A list or a false discovery rate says how many terms to keep, unless --top does too.
    uncut: dict[str, Any] = {"top": None} if wanted or "fdr" in given else {}
    selects = bool(wanted or unwanted or SELECTING & given.keys())
    model = Model(**uncut, pieces=not selects).under(given)
    resets = _resets(engine, model, given, lists)
    with engine.transaction():
        store_lists(engine, wanted, unwanted, stored.text_options(engine))
        adopt(engine, model)
        features = engine.query("select rank, term, score from features order by rank")
        if not len(features):
            raise SqlfsError("No term passes those conditions, so the model stays as it was.")
    selected = f"{len(features):,} features by {model.metric}"
    if model.method == "linear" and model.pieces:
        engine.notes.append(f"The linear method uses every term. Neighbours use {selected}.")
    else:
        engine.notes.append(f"Selected {selected}.")
    if wanted and (missing := engine.read("select/unselected").column("term")):
        examples = ", ".join(missing[:5])
        engine.notes.append(f"{len(missing):,} listed terms are not among them: {examples}")
    if resets:
        engine.notes.append(f"Options left out took their defaults, which changed: {resets}.")
    return features


def _resets(engine: Engine, model: Model, given: Mapping[str, Any], lists: TermLists) -> str:
    """What a `select` changes without having been told to."""
    changes = [
        f"{name} from {_shown(former)} to {_shown(getattr(model, name))}"
        for name, former in vars(stored.model(engine)).items()
        if name not in (*given, "pieces") and former != getattr(model, name)
    ]
    flags = {"--from": lists.only, "--exclude": lists.exclude}
    for (flag, new), former in zip(flags.items(), stored_lists(engine), strict=True):
        changes += [f"the {flag} list is gone"] if former and new is None else []
    return ", ".join(changes)


def _shown(setting: object) -> str:
    return str(setting).lower()
