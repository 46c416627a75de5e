"""The `audit` command: duplicates, doubtful labels, and boilerplate that gives the label away."""

from dataclasses import dataclass, replace

from sqlfs.corpus.stage import Progress
from sqlfs.db.engine import DuckDB
from sqlfs.model.build import stored_model
from sqlfs.model.folds import Split
from sqlfs.model.runs import Run
from sqlfs.result import Result
from sqlfs.settings import check_count, check_share


@dataclass(frozen=True, kw_only=True)
class Audit:
    #: How many findings of each kind to give; None for all. A saved audit keeps them all.
    top: int | None = None
    #: The cosine from which two documents are near-duplicates.
    similarity: float = 0.9
    folds: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        check_count("top", self.top)
        check_share("similarity", self.similarity)


def audit(db: DuckDB, options: Audit, progress: Progress) -> Result:
    """Fill `memory.findings`, and give the worst of each kind."""
    texts = db.value("select count(distinct fingerprint) from internal.corpus")
    # Neighbours notice a document among strangers, and Bayes grades the cases that they tie on.
    run = Run(db, [replace(stored_model(db), method="blend")], progress, "doubts")
    if texts > 1:
        run.on_folds(Split(folds=min(options.folds, texts), seed=options.seed))
    progress("Looking for duplicates and boilerplate")
    db.store("duplicates", "audit/duplicates")
    db.store("near_duplicates", "audit/near_duplicates", similarity=options.similarity)
    db.store("boilerplate", "audit/boilerplate")
    db.store("memory.findings", "audit/findings")
    totals = db.query("select kind, count(*) from memory.findings group by kind order by kind")
    shown = db.query(
        "select * from memory.findings where rank <= coalesce($top, rank) order by kind, rank",
        top=options.top,
    )
    found = ", ".join(f"{count:,} {kind}" for kind, count in totals.rows) or "nothing"
    return Result(shown.columns, shown.rows, [f"Found {found}."])
