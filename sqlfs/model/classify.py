"""The `classify` command: a class for every document, and on request the reasons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlfs.db.engine import Engine
from sqlfs.model.folds import Split
from sqlfs.model.run import SAVED_PLACES, Run
from sqlfs.options import MAX_COUNT, SHARE, Options, option
from sqlfs.result import Result
from sqlfs.settings import Model


@dataclass(frozen=True, kw_only=True)
class Answering(Options):
    """What to show of each answer, and how sure an answer must be to stand."""

    top_classes: int = option(1, "Show this many classes for each.", within=(1, 1000), metavar="N")
    explain: bool = option(False, "Show the neighbours and terms behind each.")
    keep_columns: bool = option(False, "Give every source row back.")
    min_confidence: float = option(0.0, "Give no class that is less sure.", within=SHARE)
    min_similarity: float = option(0.0, "Leave less similar rows unclassified.", within=SHARE)
    as_: str | None = option(None, "Name the answer's columns.", "--as", metavar="NAME")


def classify(engine: Engine, model: Model, answering: Answering, split: Split | None) -> None:
    """Answer for the staged documents, or out of fold for the corpus's own."""
    places = max(answering.top_classes, SAVED_PLACES)
    limits = {name: getattr(answering, name) for name in ("min_confidence", "min_similarity")}
    run = Run(engine, [model], places, neighbors=1, **limits)
    if answering.explain:
        run = replace(run, neighbors=model.k, step="classify/explained")
    run.answer(split)


def probabilities(engine: Engine, model: Model) -> Result:
    """Every class's probability for each staged document."""
    Run(engine, [model], places=MAX_COUNT).answer(None)
    return engine.read("classify/probabilities")


def answer_columns(answering: Answering, is_multi_label: bool) -> list[str]:
    places = range(2, answering.top_classes + 1)
    runners_up = [f"{part}_{place}" for place in places for part in ("class", "confidence")]
    return ["name", "class", *["classes"] * is_multi_label, "confidence", "similarity", *runners_up]


def named(columns: Sequence[str], answering: Answering) -> list[str]:
    """An answer's columns under `--as NAME`: NAME for the class, and NAME_ before the others."""
    if not (prefix := answering.as_):
        return list(columns)
    return [{"name": "name", "class": prefix}.get(name, f"{prefix}_{name}") for name in columns]


def selection(engine: Engine, answering: Answering, split: Split | None) -> str:
    """The query for what is shown of `memory.outcomes`, whose columns vary with the options."""
    columns = answer_columns(answering, engine.is_multi_label)
    for index, name in enumerate(columns):
        part, _, place = name.partition("_")
        if place:
            columns[index] = f"struct_extract(list_extract(ranked, {place}), '{part}') as {name}"
    if split:
        columns.append("true_classes" if engine.is_multi_label else "true_class")
    return f"select {', '.join(columns)} from memory.outcomes order by doc"


def answers(
    engine: Engine, answering: Answering, split: Split | None, source_rows: Result | None
) -> Result:
    """The answers, beside the source's own columns if those were kept."""
    result = engine.flow(selection(engine, answering, split))
    if answering.explain:
        result = _beside(result, engine.flow(engine.sql("classify/explanations")))
    if split and answering.keep_columns:
        source_rows = _own_rows(engine)
    if source_rows is None:
        return replace(result, columns=named(result.columns, answering))
    result = result.without("name")
    return _beside(source_rows, replace(result, columns=named(result.columns, answering)))


def _own_rows(engine: Engine) -> Result:
    others = engine.read("classify/own_column_names").column("name")
    documents = engine.flow(engine.sql("classify/own_columns")).all_rows()
    rows = ([name, text, *map((meta or {}).get, others)] for name, text, meta in documents)
    return Result.flowing(["name", "text", *others], rows)


def _beside(left: Result, right: Result) -> Result:
    """Two tables side by side. A name on the right gives way to the same one on the left."""
    taken = {name.lower() for name in left.columns}
    columns = list(left.columns)
    for name in right.columns:
        while name.lower() in taken:
            name = f"predicted_{name}"
        columns.append(name)
    pairs = zip(left.all_rows(), right.all_rows(), strict=True)
    return Result.flowing(columns, ((*a, *b) for a, b in pairs))
