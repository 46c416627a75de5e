"""Testing on the corpus itself, by models that are built in a workspace on the rest of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlfs.db import stored
from sqlfs.db.crew import Crew
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model import linear
from sqlfs.options import MAX_COUNT, Options, option
from sqlfs.settings import Model, TextOptions
from sqlfs.terms import boilerplate, count
from sqlfs.terms.select import store_lists, stored_lists

#: How the names of a fold's own tables start: see `folds/hold_out.sql`.
HELD_OUT = "held"
#: Folds go side by side up to this size together. On more, one fold keeps all cores busy.
LANE_CELLS = 12_000_000


@dataclass(frozen=True, kw_only=True)
class Split(Options):
    """By folds, or on a share that is held out."""

    folds: int = option(5, "Cross-validate on the corpus.", within=(2, MAX_COUNT))
    holdout: float | None = option(None, "Test on this share of the corpus instead.")
    seed: int = option(0, "Seed for the split.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.holdout is not None and not 0 < self.holdout < 1:
            raise UsageError(f"--holdout must be between 0 and 1, not {self.holdout}.")

    def __str__(self) -> str:
        way = f"holdout {self.holdout}" if self.holdout else f"{self.folds} folds"
        return f"{way}, seed {self.seed}"

    def within(self, engine: Engine) -> Self:
        """This split, with no more folds than the corpus has distinct texts."""
        texts = engine.value("select count(distinct fingerprint) from internal.corpus")
        return replace(self, folds=max(min(self.folds, texts), 2))

    @classmethod
    def unless(cls, has_sources: bool, arguments: Mapping[str, Any]) -> Self | None:
        """The split that a call asks for, or None if it has sources to test on instead."""
        ways = cls.given(arguments).keys() - {"seed"}
        if len(ways) + has_sources > 1:
            raise UsageError("Give a test source, --folds or --holdout, not both or all three.")
        return None if has_sources else cls.of(arguments)


def each_fold(
    db: DuckDB,
    split: Split,
    text: TextOptions,
    models: Sequence[Model],
    work: Callable[[DuckDB], None],
) -> None:
    """Do some work for each fold, in a workspace that has the rest of the corpus and `HELD_OUT`.

    The features of the linear `models` are counted too: once for all folds with the same tokens.
    """
    linear.prepare(models)
    folds = _deal(db, split)
    turns = iter(range(1, folds + 1))
    is_other = text != stored.text_options(db)
    # Each fold learns its own boilerplate, into tables that there is only one of.
    lanes = 1 if text.strip_boilerplate else _lanes(db, folds)

    def take_turns(own: DuckDB) -> None:
        for fold in turns:
            own.progress(f"Fold {fold} of {folds}")
            own.run("folds/hold_out", fold=fold)
            if text.strip_boilerplate:
                boilerplate.learn(own)
                recount(own, text)
                linear.count_features(own, models, "documents")
                own.run("folds/hold_out", fold=fold)
            work(own)

    def help_out(worker: DuckDB) -> None:
        worker.threads = -(-db.threads // lanes)
        with worker.workspace():
            if is_other:
                _read_recounted(worker, text)
            worker.run("folds/borrow_counts")
            take_turns(worker)

    with db.workspace():
        if not text.strip_boilerplate:
            if is_other:
                recount(db, text)
            linear.count_features(db, models, "documents")
        if lanes > 1:
            db.run("folds/lend_counts")
        with Crew(db, lanes) as others:
            for _ in range(lanes - 1):
                others.add(help_out)
            take_turns(db)


def recount(db: DuckDB, text: TextOptions) -> None:
    """Give the workspace the counts of other text options, or of other boilerplate."""
    count.recount_stored(db, "folds/all_texts", text)
    _read_recounted(db, text)


def _read_recounted(db: DuckDB, text: TextOptions) -> None:
    db.run("folds/recounted")
    store_lists(db, *stored_lists(db), text)


def _deal(db: DuckDB, split: Split) -> int:
    """Put the documents in folds, and give the number of those."""
    db.store("strata", "folds/strata")
    db.store("memory.folds", "folds/assign", **vars(split))
    db.run("folds/tested")
    db.store("memory.questions", "classify/questions", documents="tested")
    folds, tested = db.query("select count(distinct fold), count(*) from memory.folds").rows[0]
    everything = tested == db.value("select count(*) from documents")
    if (not folds or everything) if split.holdout else folds < split.folds:
        raise SqlfsError(f"The corpus has too few distinct texts for {split}. Load more.")
    return int(folds)


def _lanes(db: DuckDB, folds: int) -> int:
    """How many folds to work on at once."""
    size: int = db.read("folds/size").rows[0][0]
    return max(min(db.threads, folds, db.sized(LANE_CELLS) // size), 1)
