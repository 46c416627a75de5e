"""Building the derived tables, from counts to class weights, on any engine."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlfs.db import sqlfiles
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError
from sqlfs.settings import Model, check_choice

#: Stopping early is most of the linear method's regularisation: further steps fit noise.
LINEAR_STEPS = 6

WHOLE_CORPUS = {"counts": "internal.whole_counts", "sizes": "internal.whole_sizes"}


def run_stages(engine: Engine, *stages: str) -> None:
    """Run the files of stages that take no settings (see `sql/stages.toml`)."""
    for stage in stages:
        for file in sqlfiles.stage(stage):
            engine.run(file)


def stored_model(engine: Engine) -> Model:
    return Model(**engine.query("select * from settings")[0])


def store_model(engine: Engine, model: Model) -> None:
    engine.query("delete from settings")
    insert_row(engine, "settings", **asdict(model))


def insert_row(engine: Engine, table: str, /, **row: Any) -> None:
    columns = ", ".join(f"${name} as {name}" for name in row)
    engine.query(f"insert into {table} by name select {columns}", **row)


def metric_scope(engine: Engine, metric: str) -> str:
    """`class`, `term` or `summary`: what the metric gives one score to, and how."""
    scopes = dict(engine.query("select metric, scope from metrics").rows)
    check_choice("metric", metric, scopes)
    return "summary" if scopes[metric] in ("max", "avg") else str(scopes[metric])


def score(engine: Engine, **values: Any) -> str:
    """Fill the working table `scores` by a metric, and give the metric's scope."""
    scope = metric_scope(engine, values["metric"])
    engine.store("scores", f"commands/{scope}_scores", **{"class": None, **WHOLE_CORPUS, **values})
    return scope


def check_classes(engine: Engine, names: Sequence[str]) -> None:
    for name in names:
        check_choice("class", name, class_names(engine))


def class_names(engine: Engine) -> list[str]:
    return engine.query("select class from classes order by class").column("class")


def require_two_classes(engine: Engine, advice: str) -> None:
    names = class_names(engine)
    if len(names) < 2:
        found = f"only the class '{names[0]}'" if names else "no documents"
        raise SqlfsError(f"That would leave {found}; sqlfs needs two classes or more. {advice}")


def build_model(engine: Engine, model: Model) -> None:
    """Select the features, weigh the training documents and, if it is the method, fit `linear`."""
    score(engine, **asdict(model))
    listed = len(engine.query("select 1 from internal.term_lists where not excluded limit 1")) > 0
    for file in sqlfiles.stage("features"):
        engine.run(file, **asdict(model), listed=listed)
    keep = engine.store
    for batch in engine.training_batches():
        keep("training_vectors", "model/training_vectors", **asdict(model), **batch)
        keep = engine.append
    run_stages(engine, "model")
    if model.method == "linear":
        fit_linear(engine)


def fit_linear(engine: Engine) -> None:
    """Add the linear method's weights to the model that is in use."""
    current, following = "linear_odd", "linear_even"
    engine.store(current, "linear/start")
    for _ in range(LINEAR_STEPS):
        engine.store(following, "linear/step", weights=current)
        current, following = following, current
    engine.append("internal.class_weights", "linear/finish", weights=current)
