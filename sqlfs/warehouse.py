"""The library's front door. Each method is one command, and takes its options as keywords."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlfs.corpus import check as checking
from sqlfs.corpus import inspection
from sqlfs.corpus import load as loading
from sqlfs.corpus.stage import Progress
from sqlfs.db import schema
from sqlfs.db.engine import DuckDB
from sqlfs.db.storage import Storage
from sqlfs.errors import UsageError
from sqlfs.model import audit as auditing
from sqlfs.model import classify as classification
from sqlfs.model import evaluate as evaluation
from sqlfs.model import matrix as matrices
from sqlfs.model import tune as tuning
from sqlfs.model.build import stored_model
from sqlfs.model.folds import Split
from sqlfs.model.runs import Run
from sqlfs.result import Result
from sqlfs.settings import Model, Reading, Rule, TextOptions, as_tuple, build, sort_options
from sqlfs.terms import rank as ranking
from sqlfs.terms import select as selection
from sqlfs.text.wordlists import WordList

DEFAULT_PATH = "warehouse/sqlfs.duckdb"


class Warehouse:
    """A DuckDB file of labelled documents, their scores and a classifier.

    The file is open only during a call. A source is a path, a pandas DataFrame, or a list of
    strings or of (text, label) pairs.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        wait: float = Storage.wait,
        progress: Progress = lambda message: None,
    ) -> None:
        self.path = Path(path or os.environ.get("SQLFS_DB") or DEFAULT_PATH).expanduser()
        self._storage = Storage(self.path, threads, memory_limit, wait)
        self._progress = progress

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    def load(self, *sources: Any, **options: Any) -> loading.Change:
        """Read, tokenise and count sources, and build the model.

        With no source, the stored texts are tokenised again under the text options given.
        """
        reading, text, intake = sort_options(options, Reading, TextOptions, loading.Intake)
        if not sources:
            if reading or any(intake.values()) or not text:
                raise UsageError("Give a source to load, or text options alone to change them.")
            with self._storage.writing() as db:
                return loading.retokenize(db, text, self._progress)
        how = build(Reading, reading), text, loading.Intake(**intake)
        with self._storage.writing(create=True) as db:
            return loading.load(db, sources, *how, self._progress)

    def remove(self, *names: str, classes: Iterable[str] = ()) -> loading.Change:
        """Take documents out by name, or whole classes."""
        with self._storage.writing() as db:
            return loading.remove(db, list(names), list(as_tuple(classes)))

    def info(self) -> Result:
        """Sizes, classes and settings."""
        with self._storage.reading() as db:
            return inspection.info(db)

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        """Run read-only SQL, with values for its `$name` parameters."""
        with self._storage.reading() as db:
            return inspection.query(db, sql, parameters or {})

    def check(self, repair: bool = False) -> Result:
        """Count the faults against each invariant, after rebuilding derived tables if asked."""
        if repair:
            with self._storage.writing() as db:
                checking.repair(db, self._progress)
        with self._storage.reading() as db:
            return checking.check(db)

    def top(self, **options: Any) -> Result:
        """The best terms by a metric, with their four counts."""
        (given,) = sort_options(options, ranking.Ranking)
        with self._storage.reading() as db:
            return ranking.top(db, ranking.Ranking(**given), loading.stored_text_options(db))

    def term(self, word: str, *, passages: int = 2, width: int = 20) -> Result:
        """A term's counts and scores in each class, and passages that use it."""
        with self._storage.reading() as db:
            return ranking.term(db, word, loading.stored_text_options(db), passages, width)

    def select(
        self, *, only: WordList | None = None, exclude: WordList | None = None, **options: Any
    ) -> Result:
        """Store another feature set and model, and give the features."""
        (given,) = sort_options(options, Model)
        with self._storage.writing() as db, db.transaction():
            return selection.select(db, given, loading.stored_text_options(db), only, exclude)

    def classify(
        self,
        *sources: Any,
        text: Iterable[str] | None = None,
        save: str | None = None,
        **options: Any,
    ) -> Result:
        """A class for every document of the sources, and for each `text`."""
        reading, rule, shown = sort_options(options, Reading, Rule, classification.Answering)
        sources += (list(as_tuple(text)),) if text is not None else ()
        if not sources:
            raise UsageError("Give a source to classify, or --text.")
        answering = classification.Answering(**shown)
        with self._storage.reading() as db:
            model = replace(stored_model(db), **rule)
            result = classification.classify(
                db, sources, build(Reading, reading), model, answering, self._progress
            )
            self._save_run(db, save, evaluation.describe(sources))
            return result

    def evaluate(
        self, *sources: Any, save: str | None = None, **options: Any
    ) -> evaluation.Evaluation:
        """Test the model on labelled sources or, with none, by cross-validation."""
        reading, split, rule = sort_options(options, Reading, Split, Rule)
        test = evaluation.Testing.of(sources, reading, split)
        with self._storage.reading() as db:
            run = Run(db, [replace(stored_model(db), **rule)], self._progress)
            result = evaluation.evaluate(run, test)
            self._save_run(db, save, str(test))
            return result

    def tune(
        self, *sources: Any, save: str | None = None, apply: bool = False, **options: Any
    ) -> Result:
        """Try a grid of settings. `apply` makes the best trial the warehouse's model."""
        reading, split, axes = sort_options(options, Reading, Split, tuning.Grid)
        test, grid = evaluation.Testing.of(sources, reading, split), build(tuning.Grid, axes)
        with self._storage.reading() as db:
            run = Run(db, tuning.trials(db, stored_model(db), grid), self._progress)
            result, best = tuning.tune(run, test, grid)
            if apply or save is not None:
                with self._storage.writing(db), db.transaction():
                    if save is not None:
                        db.run("run/save_evaluations", run=save, tested_on=str(test), tuned=True)
                    if apply:
                        schema.apply_model(db, best)
            return result

    def audit(self, *, save: str | None = None, **options: Any) -> Result:
        """Duplicates, doubtful labels and boilerplate."""
        (given,) = sort_options(options, auditing.Audit)
        with self._storage.reading() as db:
            result = auditing.audit(db, auditing.Audit(**given), self._progress)
            if save is not None:
                with self._storage.writing(db), db.transaction():
                    db.run("audit/save", run=save)
            return result

    def matrix(self, *sources: Any, **options: Any) -> matrices.FeatureMatrix:
        """The feature matrix of the sources or, with none, of the training documents."""
        (reading,) = sort_options(options, Reading)
        with self._storage.reading() as db:
            return matrices.feature_matrix(db, sources, build(Reading, reading), self._progress)

    def export(self, output: str | os.PathLike[str], **options: Any) -> Result:
        """Write the tables for other tools, and give a row for each file written."""
        from sqlfs.export import exporting

        (given,) = sort_options(options, exporting.Export)
        with self._storage.reading() as db:
            return exporting.export(db, Path(output), build(exporting.Export, given))

    def report(self, output: str | os.PathLike[str], **options: Any) -> Result:
        """Write one HTML page that works offline."""
        from sqlfs.report import reporting

        (given,) = sort_options(options, reporting.Report)
        with self._storage.reading() as db:
            return reporting.report(db, Path(output), build(reporting.Report, given))

    def _save_run(self, db: DuckDB, name: str | None, tested_on: str) -> None:
        if name is not None:
            with self._storage.writing(db), db.transaction():
                db.run("run/save_evaluations", run=name, tested_on=tested_on, tuned=False)
                db.run("run/save_predictions", run=name)
