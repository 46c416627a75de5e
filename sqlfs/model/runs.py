"""Running trials: which documents are asked about, and which models answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any

from sqlfs.corpus.load import no_documents, stored_layout, stored_text_options
from sqlfs.corpus.stage import STAGED, Progress, stage
from sqlfs.db.engine import DuckDB
from sqlfs.model import classifier, folds
from sqlfs.model.build import build_model, stored_model
from sqlfs.settings import Model, Reading
from sqlfs.sources.records import Document

if TYPE_CHECKING:
    from sqlfs.sources.reader import Reader


@dataclass
class Run:
    """One or more models, each tried on the same documents. The answers collect in `memory`."""

    db: DuckDB
    trials: Sequence[Model]
    progress: Progress
    #: A further file of `sql/run` for each batch (see `classifier.answer`).
    extra: str | None = None

    def __post_init__(self) -> None:
        classifier.declare_trials(self.db, self.trials)

    def on_documents(self, documents: Iterator[Document]) -> None:
        """Train on the whole corpus, and answer for new documents."""
        db = self.db
        stage(db, enumerate(documents), stored_text_options(db), self.progress)
        db.store("memory.asked", "run/asked", documents=STAGED, among=STAGED)
        self.progress("Classifying")
        stored = stored_model(db)
        if all(_can_answer(stored, trial) for trial in self.trials):
            classifier.answer(db, stored, range(1, len(self.trials) + 1), self.extra)
            return
        with folds.workspace(db):
            folds.count(db)
            self._build_and_answer()

    def on_folds(self, split: folds.Split) -> None:
        """Answer for the corpus's own documents, each by models that never saw it."""
        count = folds.assign_folds(self.db, split)
        with folds.workspace(self.db):
            for _ in folds.each_fold(self.db, count, self.progress):
                self._build_and_answer()

    def _build_and_answer(self) -> None:
        """Trials that differ only in how they vote share a model, and its neighbours."""
        numbered = enumerate(self.trials, 1)
        for model, group in groupby(numbered, key=lambda pair: _vectors_of(pair[1])):
            numbers, trials = zip(*group, strict=True)
            if any(trial.method == "linear" for trial in trials):
                model = replace(model, method="linear")
            build_model(self.db, model)
            classifier.answer(self.db, model, numbers, self.extra)


def open_sources(db: DuckDB, sources: Sequence[Any], reading: Reading, **how: bool) -> "Reader":
    """A reader that falls back on the layout that the warehouse was loaded with."""
    from sqlfs.sources.reader import Reader

    return Reader(sources, reading, remembered=stored_layout(db), **how)


def labelled_documents(reader: "Reader") -> Iterator[Document]:
    """A reader's documents, of which there must be some."""
    document = None
    for document in reader:
        yield document
    if document is None:
        raise no_documents(reader.skipped)


def remarks(reader: "Reader") -> list[str]:
    """What the user should know of a reading: its repairs, and what it left out."""
    by_reason = groupby(sorted(reader.skipped, key=lambda skip: skip.reason), lambda s: s.reason)
    names = {reason: [skip.name for skip in skips] for reason, skips in by_reason}
    return reader.notes + [
        f"Skipped {len(found):,} ({reason}), such as {', '.join(found[:3])}"
        for reason, found in names.items()
    ]


def _vectors_of(model: Model) -> Model:
    return replace(model, k=Model.k, vote=Model.vote, method=Model.method)


def _can_answer(stored: Model, trial: Model) -> bool:
    trained = trial.method != "linear" or stored.method == "linear"
    return trained and _vectors_of(stored) == _vectors_of(trial)
