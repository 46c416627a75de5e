"""The `evaluate` command: how often the model is right, on a test source or on folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlfs.db.engine import Engine
from sqlfs.model.folds import Split
from sqlfs.model.run import SAVED_PLACES, Run, note_overlap
from sqlfs.options import SHARE, Options, option
from sqlfs.result import Result
from sqlfs.settings import Model


@dataclass(frozen=True, kw_only=True)
class Target(Options):
    target_accuracy: float | None = option(
        None, "Find the --min-confidence that reaches this accuracy.", within=SHARE
    )


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """An unclassified document counts as wrong in every figure."""

    documents: int
    unclassified: int
    accuracy: float
    #: How often the label is among the three likeliest classes.
    top3_accuracy: float
    #: The accuracy of always answering with the largest training class.
    baseline: float
    macro_f1: float
    #: The test documents whose text also stands in the corpus.
    overlap: int
    classes: Result
    confusion: Result
    bands: Result
    #: Accuracy among the surest tenth of the documents, two tenths, and so on.
    coverage: Result
    #: The `min_confidence` that reaches a target accuracy, with its `coverage` and `accuracy`.
    cutoff: dict[str, float] | None = None
    notes: Sequence[str] = ()

    def df(self) -> Any:
        """The figures for each class, as a pandas DataFrame."""
        return self.classes.df()


def evaluate(
    engine: Engine, model: Model, split: Split | None, target: Target, saving: bool
) -> Evaluation:
    """Test on the staged documents, or on a split. Only a saved run shows a `similarity`."""
    Run(engine, [model], SAVED_PLACES, neighbors=int(saving)).answer(split)
    strangers = engine.query("select class from memory.questions except select class from classes")
    if names := ", ".join(sorted(strangers.column("class"))[:9]):
        engine.notes.append(f"The corpus lacks these classes, so they count as wrong: {names}")

    def figures(macro: str) -> Result:
        sql = f"select * from internal.{macro}('memory.outcomes') order by 1, 2, 3"
        return engine.query(sql).without("run")

    return Evaluation(
        **figures("summary_of")[0],
        overlap=0 if split else note_overlap(engine),
        classes=figures("class_results_of"),
        confusion=figures("confusion_of"),
        bands=figures("confidence_bands_of"),
        coverage=engine.read("evaluate/coverage"),
        cutoff=_cutoff(engine, target.target_accuracy),
    )


def _cutoff(engine: Engine, target: float | None) -> dict[str, float] | None:
    if target is None:
        return None
    if found := engine.read("evaluate/cutoff", target=target):
        return found[0]
    engine.notes.append(f"No cut-off reaches an accuracy of {target}.")
    return None
