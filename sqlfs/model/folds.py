"""Models that are not the stored one: built in memory, by the same SQL, on part of the corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from sqlfs.corpus.stage import Progress
from sqlfs.db.engine import DuckDB
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.model.build import run_stages
from sqlfs.settings import check_count


@dataclass(frozen=True, kw_only=True)
class Split:
    """How to test on the corpus itself: by folds, or on a share that is held out."""

    folds: int | None = None
    holdout: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("folds", self.folds, least=2)
        if self.holdout is not None and not 0 < self.holdout < 1:
            raise UsageError(f"--holdout must be between 0 and 1, not {self.holdout}.")
        if self.folds and self.holdout:
            raise UsageError("Give --folds or --holdout, not both.")

    def __str__(self) -> str:
        way = f"{self.folds} folds" if self.folds else f"holdout {self.holdout}"
        return f"{way}, seed {self.seed}"


@contextmanager
def workspace(db: DuckDB) -> Iterator[None]:
    """Use a database in memory that has the warehouse's documents, but no counts or model yet."""
    db.query("attach ':memory:' as workspace")
    db.use("workspace")
    db.run("folds/workspace")
    run_stages(db, "steps")
    yield
    db.use("warehouse")
    db.query("detach workspace")


def count(db: DuckDB) -> None:
    """Count the documents that the workspace shows."""
    run_stages(db, "counts", "scores")


def assign_folds(db: DuckDB, split: Split) -> int:
    """Fill `memory.folds` and `memory.asked`, and say how many folds there are."""
    db.store("memory.folds", "folds/assign", **asdict(split))
    db.store("memory.asked", "run/asked", documents="documents", among="memory.folds")
    folds, tested = db.query("select count(distinct fold), count(*) from memory.folds").rows[0]
    everything = tested == db.value("select count(*) from documents")
    if folds < (split.folds or 1) or (split.holdout and everything):
        raise SqlfsError(f"The corpus has too few distinct texts for {split}. Load more.")
    return int(folds)


def each_fold(db: DuckDB, folds: int, progress: Progress) -> Iterator[None]:
    """Yield once per fold, with the rest of the corpus counted and the fold itself staged."""
    for fold in range(1, folds + 1):
        progress(f"Fold {fold} of {folds}")
        db.run("folds/hold_out", fold=fold)
        count(db)
        yield
