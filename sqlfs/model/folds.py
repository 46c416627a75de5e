"""Testing on the corpus itself, by models that are built in a workspace on the rest of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.db.engine import Engine
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model import linear
from sqlfs.options import MAX_COUNT, Options, option
from sqlfs.settings import Model, TextOptions
from sqlfs.terms import boilerplate, count
from sqlfs.terms.select import store_lists, stored_lists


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
    engine: Engine, split: Split, text: TextOptions, learners: Sequence[Model]
) -> Iterator[None]:
    """Yield once per fold, with the fold staged and the rest of the corpus in the workspace.

    The features of the linear `learners` are counted too, once for all folds with the same tokens.
    """
    is_other = text != stored.text_options(engine)
    engine.store("strata", "folds/strata")
    engine.store("memory.folds", "folds/assign", **vars(split))
    engine.run("folds/tested")
    engine.store("memory.questions", "classify/questions", documents="tested")
    sizes = engine.query("select count(distinct fold), count(*) from memory.folds")
    folds, tested = sizes.rows[0]
    everything = tested == engine.value("select count(*) from documents")
    if (not folds or everything) if split.holdout else folds < split.folds:
        raise SqlfsError(f"The corpus has too few distinct texts for {split}. Load more.")
    with engine.workspace():
        for fold in range(1, folds + 1):
            engine.progress(f"Fold {fold} of {folds}")
            if text.strip_boilerplate and isinstance(engine, DuckDB):
                engine.run("folds/hold_out", fold=fold)
                boilerplate.learn(engine)
            if text.strip_boilerplate or (is_other and fold == 1):
                recount(engine, text)
            if learners and (text.strip_boilerplate or fold == 1):
                linear.prepare()
                linear.count_features(engine, "documents", learners)
            engine.run("folds/hold_out", fold=fold)
            yield


def recount(engine: Engine, text: TextOptions) -> None:
    """Give the workspace the counts of other text options, or of other boilerplate."""
    assert isinstance(engine, DuckDB)
    count.recount_stored(engine, "folds/all_texts", text)
    engine.run("folds/recounted")
    store_lists(engine, *stored_lists(engine), text)
