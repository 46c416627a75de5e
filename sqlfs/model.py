"""Building the derived tables, from counts to class weights, on any engine."""

from collections.abc import Sequence
from dataclasses import asdict, fields

from sqlfs import sqlfiles
from sqlfs.engine import Engine
from sqlfs.errors import SqlfsError
from sqlfs.settings import Model, check_choice

#: Stopping early is most of the linear method's regularisation: further steps fit noise.
LINEAR_STEPS = 8


def run_stages(engine: Engine, *stages: str) -> None:
    """Run the files of stages that take no settings (see `sql/stages.toml`)."""
    for stage in stages:
        for file in sqlfiles.stage(stage):
            engine.run(file)


def stored_model(engine: Engine) -> Model:
    return Model(**engine.query("select * from settings")[0])


def store_model(engine: Engine, model: Model) -> None:
    values = ", ".join(f"${field.name} as {field.name}" for field in fields(Model))
    engine.query("delete from settings")
    engine.query(f"insert into settings by name select {values}", **asdict(model))


def check_metric(engine: Engine, metric: str) -> None:
    check_choice("metric", metric, engine.query("select metric from metrics").column("metric"))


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
    check_metric(engine, model.metric)
    listed = len(engine.query("select 1 from internal.term_lists where not excluded limit 1")) > 0
    for file in sqlfiles.stage("model"):
        engine.run(file, **asdict(model), listed=listed)
    if model.method == "linear":
        _fit_linear(engine)


def _fit_linear(engine: Engine) -> None:
    current, following = "linear_odd", "linear_even"
    engine.store(current, "linear/start")
    for _ in range(LINEAR_STEPS):
        engine.store(following, "linear/step", weights=current)
        current, following = following, current
    engine.append("internal.class_weights", "linear/finish", weights=current)
