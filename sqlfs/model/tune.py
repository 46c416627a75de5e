"""The `tune` command: try a grid of settings, sharing what they have in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from itertools import product
from typing import NamedTuple

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.errors import UsageError
from sqlfs.model import build
from sqlfs.model.folds import Split
from sqlfs.model.run import Run
from sqlfs.options import Options, check_choice, option
from sqlfs.result import Result
from sqlfs.settings import METHODS, TOKENIZERS, Model, TextOptions
from sqlfs.terms.score import metric_scope
from sqlfs.terms.select import stored_lists
from sqlfs.text.wordlists import read_stopwords

#: What a trial is scored by, for one class a document and for several. The first usually decides.
ONE_SCORES = ("accuracy", "macro_f1")
SEVERAL_SCORES = ("micro_f1", "macro_f1", "precision_at_1", "exact_match")
TEXT_AXES = ("tokenizer", "ngrams", "stopwords")
_MODEL_AXES = ("metric", "top", "k", "method", "weighting", "exact")


@dataclass(frozen=True, kw_only=True)
class Tuning(Options):
    """The values to try on each axis. What has no axis stays as the warehouse has it."""

    metric: tuple[str, ...] = option(("ig", "chi2"), "Metrics to try.", metavar="A,B")
    top: tuple[int, ...] = option((1_000, 4_000, 20_000, 100_000), "Sizes to try.", metavar="A,B")
    k: tuple[int, ...] = option((5, 10, 15, 20), "Numbers of neighbours.", "-k", metavar="A,B")
    method: tuple[str, ...] = option(METHODS, "Classifiers to try.", metavar="A,B")
    weighting: tuple[str, ...] = option((), "Weightings to try, not the stored.", metavar="A,B")
    exact: bool | None = option(None, "As for select. Default as stored.", "--exact/--no-exact")
    tokenizer: tuple[str, ...] = option((), "Tokenizers to try.", choices=TOKENIZERS, metavar="A,B")
    ngrams: tuple[int, ...] = option(
        (), "Lengths of n-grams to try.", within=(1, 10), metavar="A,B"
    )
    stopwords: tuple[str, ...] = option(
        (), "Lists to try: none, zh, en, zh+en or a file.", metavar="A,B"
    )
    score: str | None = option(
        None, "What decides. Default accuracy, or micro_f1.", choices=("accuracy", *SEVERAL_SCORES)
    )
    apply: bool = option(False, "Make the best trial the model.")


class Trial(NamedTuple):
    model: Model
    text: TextOptions
    #: Its value on each text axis that is searched.
    axes: dict[str, object]


def tune(db: DuckDB, tuning: Tuning, split: Split | None) -> tuple[Result, Trial]:
    """A row for each trial, and the best one."""
    scores = SEVERAL_SCORES if db.is_multi_label else ONE_SCORES
    check_choice("score for this corpus", score := tuning.score or scores[0], scores)
    models, texts = _models(db, tuning), list(_texts(db, tuning))
    if not texts:
        raise UsageError("None of those text options go together.")
    # The stored options come first, while the documents to test on are still counted by them.
    texts.sort(key=lambda pair: pair[0] != stored.text_options(db))
    trials = [Trial(model, *text) for text, model in product(texts, models)]
    run = Run(db, [each.model for each in trials], needs=build.Needs(calibration=False))
    replace(run, texts=[each.text for each in trials]).answer(split)
    scored = db.read("tune/trials", score=score, scores=list(scores))
    rows = [(n, *trials[n - 1].axes.values(), *rest) for n, *rest in scored.rows]
    result = Result(["trial", *trials[0].axes, *scored.columns[1:]], rows)
    return result, trials[scored.column("best").index(True)]


def _texts(db: DuckDB, tuning: Tuning) -> Iterator[tuple[TextOptions, dict[str, object]]]:
    axes = {name: dict.fromkeys(values) for name in TEXT_AXES if (values := getattr(tuning, name))}
    for values in product(*axes.values()):
        changes = dict(shown := dict(zip(axes, values, strict=True)))
        if name := changes.get("stopwords"):
            changes["stopwords"] = read_stopwords({"none": "", "zh+en": "zh,en"}.get(name, name))
        try:
            yield replace(stored.text_options(db), **changes), shown
        except UsageError as error:
            db.notes.append(f"Some trials are left out: {error}")


def _models(db: DuckDB, tuning: Tuning) -> Sequence[Model]:
    """The grid's models, with those that share vectors next to each other."""
    given = {each.name for each in fields(tuning) if getattr(tuning, each.name) != each.default}
    if given.intersection(TEXT_AXES) and given.isdisjoint(_MODEL_AXES):
        return [stored.model(db)]
    base = replace(stored.model(db), pieces=False)
    for metric in tuning.metric:
        metric_scope(db, metric)
    if tuning.exact is not None and tuning.exact != base.exact:
        base = replace(base, exact=tuning.exact, doc_terms=Model.doc_terms)
    methods = tuning.method if "method" in given else build.methods(db)
    rules = [
        (method, k)
        for method in methods
        for k in (tuning.k if method in ("knn", "blend") else tuning.k[-1:])
    ]
    axes = product(tuning.weighting or [base.weighting], tuning.metric, tuning.top, rules)
    vote = None if base.vote == base.usual_vote else base.vote
    models = (
        replace(base, vote=vote, weighting=weighting, metric=metric, top=top, method=method, k=k)
        for weighting, metric, top, (method, k) in axes
    )
    # Unless the search is about selection, selecting nothing is a candidate too.
    if given.isdisjoint({"metric", "top"}) and "linear" in methods and not any(stored_lists(db)):
        return [replace(base, method="linear", pieces=True), *dict.fromkeys(models)]
    return list(dict.fromkeys(models))
