"""The library's front door. Each method is one command, and takes its options as keywords."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Unpack

from sqlfs import locks
from sqlfs.corpus import adopt, check, info, load, questions, relabel, retarget, stage, upgrade
from sqlfs.corpus.load import Admission, Change
from sqlfs.corpus.relabel import Relabelling
from sqlfs.db import query, stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine, Progress
from sqlfs.db.storage import Resources, Storage
from sqlfs.errors import UsageError
from sqlfs.export.options import Export
from sqlfs.model import audit, build, classify, evaluate, matrix, run, saved, tune
from sqlfs.model.audit import Audit
from sqlfs.model.classify import Answering
from sqlfs.model.evaluate import Evaluation, Target
from sqlfs.model.folds import Split
from sqlfs.model.matrix import FeatureMatrix
from sqlfs.model.tune import Tuning
from sqlfs.options import as_tuple, check_choice
from sqlfs.report.options import Report
from sqlfs.result import Result, Stream
from sqlfs.settings import Model, Reading, ReadingKeywords, Rule, TextOptions
from sqlfs.terms import rank, trend
from sqlfs.terms.rank import Context, Ranking
from sqlfs.terms.select import TermLists
from sqlfs.terms.trend import Dating, Trending
from sqlfs.text.wordlists import WordList

DEFAULT_PATH = "warehouse/sqlfs.duckdb"

FilePath = str | os.PathLike[str]


class Warehouse:
    """A DuckDB file of labelled documents, their scores and a classifier.

    The file is open only during a call, and threads may share the object. A source is a path, a
    pandas DataFrame, or a list of strings or of (text, label) pairs. A keyword is the command's
    option of that name, and None leaves it as it is stored or else at its default.
    """

    def __init__(
        self,
        path: FilePath | None = None,
        *,
        threads: int | None = None,
        memory_limit: str | None = None,
        wait: float = locks.WAIT,
        progress: Progress = lambda message: None,
        stream: bool = False,
    ) -> None:
        """`wait` is how many seconds to wait for a lock. `progress` is told what is going on.

        With `stream`, a large result of `query` or `classify` is to be iterated over, once, and
        the file stays open until then.
        """
        self.path = Path(path or os.environ.get("SQLFS_DB") or DEFAULT_PATH).expanduser()
        resources = Resources.of(locals())
        self._storage = Storage(self.path, resources, wait, progress, self._upgrade, stream)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self.path)!r})"

    def load(
        self,
        *sources: Any,
        append: bool = False,
        replace: bool = False,
        dedupe: bool = False,
        min_class_docs: int = Admission.min_class_docs,
        method: str | None = None,
        retokenize: bool = False,
        tokenizer: str | None = None,
        min_length: int | None = None,
        han_only: bool | None = None,
        ngrams: int | None = None,
        stem: bool | None = None,
        strip_html: bool | None = None,
        strip_patterns: str | Iterable[str] | None = None,
        pos: str | Iterable[str] | None = None,
        stopwords: WordList | None = None,
        user_dict: WordList | None = None,
        strip_boilerplate: bool | None = None,
        emoji: bool | None = None,
        simplify: bool | None = None,
        compounds: bool | None = None,
        entities: bool | None = None,
        links: bool | None = None,
        script_pairs: bool | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Change:
        """Read, tokenise and count labelled documents, and build the model.

        A warehouse that has documents needs `append` or `replace`. With no source, the stored
        texts are tokenised again: under the text options given or, with `retokenize`, as stored.
        With no source and a `class_column`, that stored column becomes the class.
        """
        admission, text = Admission.of(locals()), TextOptions.given(locals())
        how = _checked(reading)
        if sources and not retokenize:
            with self._writing(create=True) as engine:
                return engine.noted(
                    load.load(engine, self._stager(engine), sources, how, text, admission)
                )
        if how.class_column and not (sources or text or retokenize) and admission == Admission():
            with self._storage.writing() as db:
                return db.noted(retarget.retarget(db, how))
        if sources or how != Reading() or admission != Admission() or not (text or retokenize):
            raise UsageError(
                "Give a source to load, or else one of: text options, --retokenize, --class-column."
            )
        with self._writing() as engine:
            return engine.noted(load.retokenize(engine, self._stager(engine), text))

    def relabel(
        self,
        *sources: Any,
        rename: Mapping[str, str] | None = None,
        new_classes: str | Iterable[str] | None = None,
    ) -> Change:
        """Correct classes from tables of `name` and `new_class`, or from a dict of those.

        `rename` gives whole classes new names, and merges one whose new name is taken. A new class
        that resembles another is refused as a slip, unless it is among the `new_classes`.
        """
        options = Relabelling.of(locals())
        with self._storage.writing() as db:
            return db.noted(relabel.relabel(db, sources, options))

    def remove(self, *names: str, classes: str | Iterable[str] = ()) -> Change:
        """Take documents out by name, or whole classes, and build the model again."""
        names, classes = (tuple(map(str, each)) for each in (names, as_tuple(classes)))
        with self._storage.writing() as db:
            return db.noted(load.remove(db, list(names), list(classes)))

    def upgrade(self) -> Result:
        """Bring a warehouse of an earlier format up to this release's, as any change would."""
        with self._writing() as engine:
            return engine.noted(Result(["format_version"], [(engine.recall("format_version"),)]))

    def info(self) -> Result:
        """Sizes, classes and settings."""
        with self._storage.reading(or_model=True) as db:
            return db.noted(info.info(db))

    def query(self, sql: str, parameters: Mapping[str, Any] | None = None) -> Result:
        """Run read-only SQL, with values for its `$name` parameters."""
        with ExitStack() as session:
            db = session.enter_context(self._storage.reading(or_model=True))
            return self._delivered(db.noted(query.query(db, sql, parameters or {})), session)

    def check(self, repair: bool = False) -> Result:
        """Count the faults against each invariant. `repair` first rebuilds the derived tables."""
        mend = partial(upgrade.upgrade, stager=stage, rebuild=check.mend_and_rebuild)
        mending = replace(self._storage, upgrade=mend)
        with mending.writing() if repair else self._storage.reading() as db:
            if repair:
                check.repair(db)
            return db.noted(check.check(db))

    def top(
        self,
        *,
        metric: str = Ranking.metric,
        top: int = Ranking.top,
        class_: str | None = None,
        versus: str | None = None,
        by: str | None = None,
        direction: str = Ranking.direction,
        min_docs: int = Ranking.min_docs,
        stopwords: WordList | None = None,
        phrases: bool = False,
    ) -> Result:
        """The `top` terms, or `phrases`, by a metric, with their four counts.

        `class_` shows one class, and `versus` compares it with one other. `by` ranks within each
        value of a source's column. `stopwords` hides words.
        """
        ranking = Ranking.of(locals())
        with self._reading() as engine:
            return engine.noted(rank.top(engine, ranking))

    def term(
        self,
        word: str,
        *,
        passages: int = Context.passages,
        width: int = Context.width,
        time_column: str | None = None,
        period: str = Dating.period,
        date_order: str | None = None,
        skip_bad: bool = False,
    ) -> Result:
        """A term's or a phrase's counts and scores in each class, and `passages` that use it.

        With a `time_column`, its documents in each `period` instead.
        """
        context, dating = Context.of(locals()), Dating.of(locals())
        with self._storage.reading() as db:
            return db.noted(rank.term(db, str(word), context, dating))

    def trend(
        self,
        *,
        time_column: str | None = None,
        period: str = Dating.period,
        date_order: str | None = None,
        skip_bad: bool = False,
        at: str | date | None = None,
        class_: str | None = None,
        top: int = Trending.top,
        min_docs: int = Trending.min_docs,
        fdr: float = Trending.fdr,
    ) -> Result:
        """The terms, then the classes, whose share has changed in the latest `period`.

        `at` is a day in another period. Only changes with a q-value up to `fdr` are given.
        """
        dating, trending = Dating.of(locals()), Trending.of(locals())
        with self._storage.reading() as db:
            return db.noted(trend.trend(db, dating, trending))

    def select(
        self,
        *,
        metric: str | None = None,
        top: int | None = None,
        policy: str | None = None,
        direction: str | None = None,
        min_docs: int | None = None,
        fdr: float | None = None,
        only: WordList | None = None,
        exclude: WordList | None = None,
        weighting: str | None = None,
        doc_terms: int | None = None,
        exact: bool | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
    ) -> Result:
        """Store another feature set and model, and give the features.

        What is left out takes its default, not its stored value. `only` and `exclude` are words.
        """
        given, lists = Model.given(locals()), TermLists.of(locals())
        with self._writing() as engine:
            return engine.noted(build.select(engine, given, lists))

    def classify(
        self,
        *sources: Any,
        text: str | Iterable[str] | None = None,
        top_classes: int = 1,
        explain: bool = False,
        keep_columns: bool = False,
        min_confidence: float = 0.0,
        min_similarity: float = 0.0,
        as_: str | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
        folds: int | None = None,
        holdout: float | None = None,
        seed: int | None = None,
        save: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Result:
        """A class for every document of the sources, and for each `text`.

        With neither, the corpus's own documents get theirs from models that never saw them.
        `top_classes` adds the runners-up, `explain` the neighbours and terms behind each answer,
        and `keep_columns` the source's own columns. `as_` names the answer's columns, and `save`
        keeps the answers under that name.
        """
        arguments = dict(locals())
        sources += (list(as_tuple(text)),) if text is not None else ()
        split, answering = Split.unless(bool(sources), arguments), Answering.of(arguments)
        with ExitStack() as session:
            engine = session.enter_context(self._reading(or_model=not split))
            split = split and (split if folds else split.within(engine))
            source_rows = self._ask(engine, sources, reading, split, False, answering.keep_columns)
            classify.classify(engine, _model(engine, arguments), answering, split)
            if save is not None:
                self._save(engine, save, sources, split)
            result = classify.answers(engine, answering, split, source_rows)
            return self._delivered(engine.noted(result), session)

    def class_probabilities(
        self,
        *sources: Any,
        text: str | Iterable[str] | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Result:
        """`name`, `class` and `probability`, for every class and each document that gets one."""
        arguments = dict(locals())
        sources += (list(as_tuple(text)),) if text is not None else ()
        with self._storage.reading(or_model=True) as db:
            self._ask(db, sources, reading, None, labelled=False)
            return db.noted(classify.probabilities(db, _model(db, arguments)))

    def evaluate(
        self,
        *sources: Any,
        folds: int | None = None,
        holdout: float | None = None,
        seed: int | None = None,
        target_accuracy: float | None = None,
        k: int | None = None,
        vote: str | None = None,
        method: str | None = None,
        save: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Evaluation:
        """Test the model on labelled sources or, with none, on `folds` (5) or a `holdout`.

        With `target_accuracy`, the result's `cutoff` has the `min_confidence` that reaches it.
        """
        arguments = dict(locals())
        split, target = Split.unless(bool(sources), arguments), Target.of(arguments)
        with self._reading(or_model=not split) as engine:
            self._ask(engine, sources, reading, split)
            model = _model(engine, arguments)
            result = evaluate.evaluate(engine, model, split, target, saving=save is not None)
            if save is not None:
                self._save(engine, save, sources, split)
            return engine.noted(result)

    def tune(
        self,
        *sources: Any,
        metric: str | Iterable[str] | None = None,
        top: int | Iterable[int] | None = None,
        k: int | Iterable[int] | None = None,
        method: str | Iterable[str] | None = None,
        weighting: str | Iterable[str] | None = None,
        exact: bool | None = None,
        tokenizer: str | Iterable[str] | None = None,
        ngrams: int | Iterable[int] | None = None,
        stopwords: str | Iterable[str] | None = None,
        score: str | None = None,
        apply: bool = False,
        folds: int | None = None,
        holdout: float | None = None,
        seed: int | None = None,
        save: str | None = None,
        **reading: Unpack[ReadingKeywords],
    ) -> Result:
        """Try every combination of some settings, testing as `evaluate` does.

        `apply` makes the trial with the best `score` the warehouse's model.
        """
        split, tuning = Split.unless(bool(sources), locals()), Tuning.of(locals())
        with self._storage.reading() as db:
            self._ask(db, sources, reading, split)
            result, best = tune.tune(db, tuning, split)
            facts = _facts(db, sources, split)
            if apply or save is not None:
                with self._storage.writing(db):
                    adopt.keep(db, best if apply else None, save, facts)
            return db.noted(result)

    def audit(
        self,
        *,
        top: int | None = None,
        similarity: float = Audit.similarity,
        folds: int = Audit.folds,
        seed: int = Audit.seed,
        review: bool = False,
        save: str | None = None,
    ) -> Result:
        """Duplicates, doubtful labels and boilerplate: the `top` of each kind, or all.

        With `review`, they come as a sheet whose `new_class` is to be filled in for `relabel`.
        """
        options = Audit.of(locals())
        with self._storage.reading() as db:
            result = audit.audit(db, options)
            if save is not None:
                audited = saved.model_state(db)
                with self._storage.writing(db), db.transaction():
                    saved.save_audit(db, save, audited)
            return db.noted(result)

    def matrix(self, *sources: Any, **reading: Unpack[ReadingKeywords]) -> FeatureMatrix:
        """The feature matrix of the sources or, with none, of the training documents."""
        with self._storage.reading() as db:
            if sources:
                self._ask(db, sources, reading, None, labelled=False)
            return matrix.feature_matrix(db, staged=bool(sources))

    def export(
        self,
        output: FilePath,
        *,
        format: str | None = None,
        metric: str | Iterable[str] | None = None,
        top: int | None = None,
        min_docs: int = Export.min_docs,
        relations: str | Iterable[str] | None = None,
        with_text: bool = False,
        time_column: str | None = None,
        period: str = Dating.period,
        date_order: str | None = None,
        skip_bad: bool = False,
        values: str = Export.values,
        verbatim: bool = False,
        snapshot: FilePath | None = None,
        force: bool = False,
    ) -> Result:
        """Write tables for other tools, as `format` or the ending says. Gives a row per file."""
        from sqlfs.export import exporting

        options = Export.of(locals())
        with self._storage.reading() as db:
            return db.noted(exporting.export(db, Path(output), options))

    def report(
        self,
        output: FilePath,
        *,
        title: str | None = None,
        language: str = Report.language,
        top: int = Report.top,
        min_docs: int = Report.min_docs,
        passages: bool = True,
        phrases: bool = True,
        time_column: str | None = None,
        period: str = Dating.period,
        date_order: str | None = None,
        skip_bad: bool = False,
        force: bool = False,
    ) -> Result:
        """Write one HTML page that works offline. Without `passages`, it quotes no document."""
        from sqlfs.report import reporting

        options = Report.of(locals())
        with self._storage.reading() as db:
            return db.noted(reporting.report(db, Path(output), options))

    # What `SparkWarehouse` does its own way.

    def _reading(self, or_model: bool = False) -> AbstractContextManager[Engine]:
        return self._storage.reading(or_model)

    def _writing(self, create: bool = False) -> AbstractContextManager[Engine]:
        return self._storage.writing(create=create)

    def _stager(self, engine: Engine) -> stage.Stager:
        return stage

    # What several commands do.

    def _upgrade(self, engine: Engine, commit: bool = True) -> None:
        upgrade.upgrade(engine, self._stager(engine), commit)

    def _delivered(self, result: Result, session: ExitStack) -> Result:
        """A result with all its rows or, if it streams, one that ends the session after them."""
        if not (self._storage.streams and (more := result.more)):
            return result.whole()

        def rest(held: ExitStack) -> Iterator[Any]:
            with held:
                yield from more

        return replace(result, more=Stream(rest(session.pop_all())))

    def _ask(
        self,
        engine: Engine,
        sources: Sequence[Any],
        keywords: ReadingKeywords,
        split: Split | None,
        labelled: bool = True,
        keep_cells: bool = False,
    ) -> Result | None:
        """Stage the sources, unless a split of the corpus takes their place."""
        reading = _checked(keywords)
        if split is None:
            return questions.ask(
                engine, self._stager(engine), sources, reading, labelled, keep_cells
            )
        if reading != Reading():
            raise UsageError("Options for reading a source need a source.")
        return None

    def _save(self, db: Engine, name: str, sources: Sequence[Any], split: Split | None) -> None:
        assert isinstance(db, DuckDB)
        facts = _facts(db, sources, split)
        with self._storage.writing(db), db.transaction():
            saved.save(db, name, facts)


def _facts(db: DuckDB, sources: Sequence[Any], split: Split | None) -> dict[str, Any]:
    """What a saved run records besides its settings and scores."""
    tested_on, overlap = (
        str(split or questions.describe(sources)),
        0 if split else run.note_overlap(db),
    )
    return saved.circumstances(db) | {"tested_on": tested_on, "overlap": overlap}


def _model(engine: Engine, arguments: Mapping[str, Any]) -> Model:
    return stored.model(engine).under(Rule.given(arguments))


def _checked(keywords: Mapping[str, Any]) -> Reading:
    for name in keywords:
        check_choice("option", name, ReadingKeywords.__annotations__)
    return Reading.of(keywords)
