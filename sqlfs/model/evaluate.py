"""The `evaluate` command: how often the model is right, on a test source or on folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from sqlfs.corpus.stage import STAGED
from sqlfs.db.engine import Engine
from sqlfs.errors import UsageError
from sqlfs.model import classifier
from sqlfs.model.folds import Split
from sqlfs.model.runs import Run, labelled_documents, open_sources, remarks
from sqlfs.result import Result
from sqlfs.settings import Reading, build

DEFAULT_FOLDS = 5


@dataclass(frozen=True)
class Testing:
    """What models are tested on: labelled sources if there are any, else a split of the corpus."""

    sources: Sequence[Any]
    reading: Reading
    split: Split

    @classmethod
    def of(
        cls, sources: Sequence[Any], reading: dict[str, Any], split: dict[str, Any]
    ) -> "Testing":
        splitting = split.keys() & {"folds", "holdout"}
        if sources and splitting:
            raise UsageError("Give a test source, or --folds or --holdout, not both.")
        if reading and not sources:
            raise UsageError("Options for reading a source need a test source.")
        folds = {} if splitting else {"folds": DEFAULT_FOLDS}
        return cls(sources, build(Reading, reading), Split(**split | folds))

    def __str__(self) -> str:
        return describe(self.sources) or str(self.split)

    def put_to(self, run: Run) -> list[str]:
        """Fill `memory.outcomes`, and give any remarks on the reading."""
        notes = []
        if self.sources:
            reader = open_sources(run.db, self.sources, self.reading)
            run.on_documents(labelled_documents(reader))
            notes = remarks(reader)
        else:
            run.on_folds(self.split)
        classifier.settle(run.db)
        return notes


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """An unclassified document counts as wrong in every figure."""

    documents: int
    unclassified: int
    accuracy: float
    #: The accuracy of always answering with the largest training class.
    baseline: float
    macro_f1: float
    #: The test documents whose text also stands in the corpus.
    overlap: int
    classes: Result
    confusion: Result
    bands: Result
    notes: Sequence[str] = ()

    def df(self) -> Any:
        """The figures for each class, as a pandas DataFrame."""
        return self.classes.df()


def describe(sources: Sequence[Any]) -> str:
    """Sources in a few words, without the folders that they lie in."""
    return ", ".join(
        Path(source).name if isinstance(source, str | PathLike) else "text" for source in sources
    )


def evaluate(run: Run, test: Testing) -> Evaluation:
    notes = test.put_to(run)
    strangers = run.db.query("select class from memory.asked except select class from classes")
    if names := sorted(strangers.column("class")):
        notes.append(
            f"The corpus lacks these classes, so they count as wrong: {', '.join(names[:9])}"
        )
    overlap = count_overlap(run.db) if test.sources else 0
    return summarize(run.db, overlap, notes)


def count_overlap(db: Engine) -> int:
    """How many of the staged documents also stand in the corpus."""
    return int(db.read("run/overlap", asked=STAGED, counts="memory.new_terms").rows[0][0])


def summarize(db: Engine, overlap: int, notes: Sequence[str]) -> Evaluation:
    """The figures for the one run in `memory.outcomes`."""

    def step(macro: str) -> Result:
        sql = f"select * from internal.{macro}('memory.outcomes') order by 1, 2, 3"
        return db.query(sql).without("run")

    return Evaluation(
        **step("summary_of")[0],
        overlap=overlap,
        classes=step("class_results_of"),
        confusion=step("confusion_of"),
        bands=step("confidence_bands_of"),
        notes=notes,
    )
