"""The `classify` command: a class for every document, and on request the reasons."""

from dataclasses import dataclass

from sqlfs.db.engine import Engine
from sqlfs.model.run import Run
from sqlfs.options import SHARE, Options, option
from sqlfs.result import Result
from sqlfs.settings import Model


@dataclass(frozen=True, kw_only=True)
class Answering(Options):
    """What to show of each answer, and how sure an answer must be to stand."""

    explain: bool = option(False, "Show the neighbours and terms behind each.")
    keep_columns: bool = option(False, "Give every source row back.")
    min_confidence: float = option(0.0, "Leave less sure rows unclassified.", within=SHARE)
    min_similarity: float = option(0.0, "Leave less similar rows unclassified.", within=SHARE)


def classify(engine: Engine, model: Model, answering: Answering) -> None:
    """Answer for the staged documents."""
    run = Run(engine, [model], neighbors=1)
    if answering.explain:
        run = Run(engine, [model], neighbors=model.k, step="classify/explained")
    run.answer(None, answering.min_confidence, answering.min_similarity)


def answers(engine: Engine, answering: Answering, source_rows: Result | None) -> Result:
    """The answers, beside the source's own columns if those were kept."""
    result = engine.read("classify/printed")
    if answering.explain:
        result = _beside(result, engine.read("classify/explanations"))
    return result if source_rows is None else _beside(source_rows, result.without("name"))


def _beside(left: Result, right: Result) -> Result:
    """Two tables side by side. A name on the right gives way to the same one on the left."""
    taken = {name.lower() for name in left.columns}
    columns = list(left.columns)
    for name in right.columns:
        while name in taken:
            name = f"predicted_{name}"
        columns.append(name)
    return Result(columns, [(*a, *b) for a, b in zip(left.rows, right.rows, strict=True)])
