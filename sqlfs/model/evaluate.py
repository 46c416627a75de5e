"""The `evaluate` command: how often the model is right, on a test source or on folds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlfs.db.engine import STAGED, Engine
from sqlfs.errors import UsageError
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
    """An unclassified document counts as wrong in every figure.

    A figure that only the other kind of corpus has, single-label or multi-label, is None.
    """

    documents: int
    unclassified: int
    #: With several labels, this is `exact_match`.
    accuracy: float
    #: How often the label is among the three likeliest classes.
    top3_accuracy: float | None = None
    #: The accuracy of always answering with the largest training class.
    baseline: float | None = None
    micro_f1: float | None = None
    macro_f1: float
    #: How often the likeliest class is one of the labels, where there is any.
    precision_at_1: float | None = None
    #: How often a document gets all of its labels, and no other class.
    exact_match: float | None = None
    #: The test documents whose text also stands in the corpus.
    overlap: int
    classes: Result
    confusion: Result | None = None
    bands: Result | None = None
    #: Accuracy among the surest tenth of the documents, two tenths, and so on.
    coverage: Result | None = None
    #: The `min_confidence` that reaches a target accuracy, with its `coverage` and `accuracy`.
    cutoff: dict[str, float] | None = None
    notes: Sequence[str] = ()

    def df(self) -> Any:
        """The figures for each class, as a pandas DataFrame."""
        return self.classes.df()


def evaluate(
    engine: Engine, model: Model, split: Split | None, target: Target, saving: bool
) -> Evaluation:
    """Test on the staged documents, or on a split. Only a saved run explains its errors."""
    if engine.is_multi_label and target.target_accuracy is not None:
        raise UsageError(
            "--target-accuracy is for one class a document. With several labels the thresholds are "
            "fitted already, and `classify --min-confidence` overrides them."
        )
    run = Run(engine, [model], SAVED_PLACES, neighbors=int(saving))
    if saving and not engine.is_multi_label:
        replace(run, step="classify/explained", only_mistakes=True).answer(split)
        engine.run("evaluate/mistakes", documents="documents" if split else STAGED)
    else:
        run.answer(split)
    strangers = engine.read("evaluate/strangers")
    if names := ", ".join(sorted(strangers.column("class"))[:9]):
        engine.notes.append(f"The corpus lacks these classes, so they count as wrong: {names}")

    def figures(macro: str) -> Result:
        sql = f"select * from internal.{macro}('memory.outcomes') order by 1, 2, 3"
        return engine.query(sql).without("run")

    overlap, classes = 0 if split else note_overlap(engine), figures("class_results_of")
    evaluation = Evaluation(**figures("summary_of")[0], overlap=overlap, classes=classes)
    if engine.is_multi_label:
        return evaluation
    return replace(
        evaluation,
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
