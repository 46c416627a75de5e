"""Building the derived tables, from counts to class weights, on any engine."""

from collections.abc import Mapping
from typing import Any

from sqlfs.db import schema, stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError
from sqlfs.model import saved
from sqlfs.result import Result
from sqlfs.settings import Model
from sqlfs.terms.select import TermLists, select_features, store_lists, stored_lists

#: Stopping early is most of the linear method's regularisation: further steps fit noise.
LINEAR_STEPS = 6
#: DuckDB keeps each document's heaviest terms in a heap, which it cannot spill to disk.
TRAINING_BATCH = 50_000


def rebuild(engine: Engine, model: Model | None = None) -> None:
    """Build all that follows from the base tables: under the stored settings, or else `model`."""
    count(engine)
    adopt(engine, model or stored.model(engine))
    if isinstance(engine, DuckDB):
        schema.publish(engine)


def count(engine: Engine) -> None:
    engine.run_stages("counts", "scores")


def adopt(engine: Engine, model: Model) -> None:
    """Make a model the warehouse's."""
    train(engine, model)
    engine.query("delete from settings")
    engine.insert_row("settings", **vars(model))
    if isinstance(engine, DuckDB):
        saved.review(engine)


def train(engine: Engine, model: Model) -> None:
    """Select the features, weigh the training documents and, if it is the method, fit `linear`."""
    select_features(engine, model)
    engine.run_stages("weighing")
    keep = engine.store
    for batch in engine.batches("internal.corpus", TRAINING_BATCH) or [{"first": 0, "last": 0}]:
        keep("training_vectors", "select/training_vectors", **vars(model), **batch)
        keep = engine.append
    engine.run_stages("model", "methods", vectors="training_vectors")
    if model.method == "linear":
        _fit_linear(engine)


def select(engine: Engine, given: Mapping[str, Any], lists: TermLists) -> Result:
    """The `select` command. What is not given takes its default, whatever was stored before."""
    wanted, unwanted = lists.read()
    # A list or a false discovery rate says how many terms to keep, unless --top does too.
    uncut: dict[str, Any] = {"top": None} if wanted or "fdr" in given else {}
    model = Model(**uncut | dict(given))
    resets = _resets(engine, model, given, lists)
    with engine.transaction():
        store_lists(engine, wanted, unwanted)
        adopt(engine, model)
        features = engine.query("select rank, term, score from features order by rank")
        if not len(features):
            raise SqlfsError("No term passes those conditions, so the model stays as it was.")
    engine.notes.append(f"Selected {len(features):,} features by {model.metric}.")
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
        if name not in given and former != getattr(model, name)
    ]
    flags = {"--from": lists.only, "--exclude": lists.exclude}
    for (flag, new), former in zip(flags.items(), stored_lists(engine), strict=True):
        changes += [f"the {flag} list is gone"] if former and new is None else []
    return ", ".join(changes)


def _shown(setting: object) -> str:
    return str(setting).lower()


def _fit_linear(engine: Engine) -> None:
    current, following = "linear_odd", "linear_even"
    engine.store(current, "linear/start")
    for _ in range(LINEAR_STEPS):
        engine.store(following, "linear/step", weights=current)
        current, following = following, current
    engine.append("internal.class_weights", "linear/finish", weights=current)
