"""Putting the staged documents, or the corpus's own, to one model or to many."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import STAGED, Engine
from sqlfs.errors import UsageError
from sqlfs.model import batches, build, folds, linear, thresholds
from sqlfs.options import MAX_COUNT
from sqlfs.settings import Model, TextOptions
from sqlfs.terms import count

#: A saved run keeps this many classes for each document, and an evaluation scores as many.
SAVED_PLACES = 3
#: As in `internal.likely`, which drops a class below this unless its place is wanted.
LEAST_KEPT = 0.01


@dataclass(frozen=True)
class Run:
    """Models that are each tried on the same documents, numbered as trials from 1."""

    engine: Engine
    trials: Sequence[Model]
    #: How many of its likeliest classes each answer keeps.
    places: int = 1
    #: How many neighbours the output shows. A method that needs more gets them.
    neighbors: int = 0
    #: The file that answers for a batch.
    step: str = "classify/answers"
    #: Whether a step that explains does so for the wrong answers alone.
    only_mistakes: bool = False
    #: What a model that is built for the run must have, if any trial has a use for it.
    needs: build.Needs = build.EVERYTHING
    #: How sure an answer must be to stand.
    min_confidence: float = 0.0
    min_similarity: float = 0.0
    #: Each trial's text options, if those are not just the stored ones. Equal ones stand together.
    texts: Sequence[TextOptions] = ()
    #: The documents to answer for are in ASKED_documents, ASKED_terms and ASKED_tokens.
    asked: str = "memory.new"

    def answer(self, split: folds.Split | None) -> None:
        """Fill `memory.outcomes`: for the staged documents, or out of fold for a split's."""
        self.engine.run("classify/start")
        texts = self.texts or [stored.text_options(self.engine)] * len(self.trials)
        for number, (trial, text) in enumerate(zip(self.trials, texts, strict=True), 1):
            build.check_method(self.engine, trial.method)
            row = vars(trial) | {"text_options": json.dumps(text.summary(), ensure_ascii=False)}
            self.engine.insert_row("memory.trials", trial=number, **row)
        for text, group in groupby(range(1, len(texts) + 1), key=lambda number: texts[number - 1]):
            numbers = list(group)
            if split is None:
                self._on_staged(numbers, text)
            else:
                self._on_folds(numbers, text, split)
        limits = {"min_confidence": self.min_confidence, "min_similarity": self.min_similarity}
        self.engine.store("memory.outcomes", "classify/outcomes", **limits)

    def _on_staged(self, numbers: Sequence[int], text: TextOptions) -> None:
        engine = self.engine
        engine.progress("Classifying")
        engine.store("memory.questions", "classify/questions", documents=STAGED)
        model = stored.model(engine)
        if engine.recall("is_model_file") and self.trials[0].method != "linear":
            raise UsageError("A model file has the linear method only.")
        is_other = text != stored.text_options(engine)
        if not is_other and all(_can_answer(model, self.trials[n - 1]) for n in numbers):
            self._answer(model, numbers)
            return
        with engine.workspace():
            if is_other and isinstance(engine, DuckDB):
                folds.recount(engine, text)
                count.recount_staged(engine, text)
            self._train_and_answer(numbers)

    def _on_folds(self, numbers: Sequence[int], text: TextOptions, split: folds.Split) -> None:
        def work(own: Engine) -> None:
            replace(self, engine=own, asked=folds.HELD_OUT)._train_and_answer(
                numbers, is_counted=True
            )

        assert isinstance(self.engine, DuckDB)
        folds.each_fold(self.engine, split, text, self._numbered(numbers), work)

    def _train_and_answer(self, wanted: Sequence[int], is_counted: bool = False) -> None:
        """Trials that differ only in how they vote share a model, and its neighbours."""
        engine, trials = self.engine, self._numbered(wanted)
        selects = self._needs_vectors(trials) or not all(trial.pieces for trial in trials)
        build.count(engine, by_term=selects)
        linear.gather(engine, trials)
        if not is_counted:
            linear.count_features(engine, trials)
        terms = engine.value("select count(*) from terms")
        with engine.reusing():
            for model, group in groupby(wanted, key=lambda n: _capped(self.trials[n - 1], terms)):
                trials = self._numbered(numbers := list(group))
                is_linear = any(trial.method == "linear" for trial in trials)
                model = replace(model, method="linear" if is_linear else "knn")
                needs = self.needs._replace(vectors=self._needs_vectors(trials))
                build.train_gathered(engine, model, needs)
                self._answer(model, numbers)

    def _needs_vectors(self, trials: Sequence[Model]) -> bool:
        return self.neighbors > 0 or any(trial.method != "linear" for trial in trials)

    def _numbered(self, numbers: Sequence[int]) -> list[Model]:
        return [self.trials[number - 1] for number in numbers]

    def _answer(self, model: Model, numbers: Sequence[int]) -> None:
        """Add some trials' answers to `memory.answers`. They share the model that is in use."""
        trials = self._numbered(numbers)
        rules = {
            "first": numbers[0],
            "last": numbers[-1],
            "min_confidence": self.min_confidence,
            "thresholds": [self._own_threshold(model, trial) for trial in trials],
        }
        voters = (trial.k for trial in trials if trial.method in ("knn", "blend"))
        neighbor_count = max(self.neighbors, *voters, 0)
        learners = sorted({trial.method.replace("blend", "bayes") for trial in trials})
        pieces = bool(model.pieces) and "linear" in learners
        leads = {"tokens": f"{self.asked}_tokens", "pieces": pieces}
        corpus_size = self.engine.value("select count(*) from internal.corpus")
        values = vars(model) | {
            "terms": f"{self.asked}_terms",
            "corpus_size": corpus_size,
            "neighbor_count": neighbor_count,
            "learners": learners,
            "only_mistakes": self.only_mistakes,
            "places": MAX_COUNT if 0 < self.min_confidence < LEAST_KEPT else self.places,
        }

        def work(worker: Engine, batch: dict[str, int]) -> None:
            if model.exact and neighbor_count and isinstance(worker, DuckDB):
                worker.query(f"set session perfect_ht_threshold = {batches.EXACT_BITS}")
            worker.store("batch_rules", "classify/rules", **rules)
            worker.store("batch_leads", "classify/leads", **leads, **batch)
            worker.append("memory.answers", self.step, **values, **batch)

        size = batches.size(self.engine, model, corpus_size, neighbor_count, learners != ["knn"])
        self.engine.each(work, self.engine.batches(f"{self.asked}_documents", size))

    def _own_threshold(self, model: Model, trial: Model) -> float:
        """The model's threshold suits only its own k and vote. 0 stands for that one."""
        is_other = trial.method == "knn" and (trial.k, trial.vote) != (model.k, model.vote)
        is_needed = is_other and self.engine.is_multi_label and not self.min_confidence
        return thresholds.of_neighbors(self.engine, trial) if is_needed else 0.0


def count_overlap(engine: Engine) -> int:
    """How many of the staged documents also stand in the corpus."""
    return int(engine.read("evaluate/overlap").rows[0][0])


def note_overlap(engine: Engine) -> int:
    """Say so if a score is about to be raised by documents that the model has seen."""
    if overlap := count_overlap(engine):
        engine.notes.append(
            f"{overlap:,} of these documents also stand in the corpus. "
            "That overlap makes the accuracy look higher than it is."
        )
    return overlap


def _vectors_of(model: Model) -> Model:
    return replace(model, k=Model.k, vote=None, method=Model.method)


def _capped(model: Model, terms: int) -> Model:
    """Its vectors, which are the same for every size that takes in all of the terms."""
    top = min(model.top, terms) if model.top and terms else model.top
    return replace(_vectors_of(model), top=top)


def _can_answer(stored: Model, trial: Model) -> bool:
    trained = trial.method != "linear" or stored.method == "linear"
    return trained and _vectors_of(stored) == _vectors_of(trial)
