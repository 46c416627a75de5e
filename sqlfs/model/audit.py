"""The `audit` command: duplicates, doubtful labels, and boilerplate that gives the label away."""

from dataclasses import dataclass, replace

from sqlfs.db import stored
from sqlfs.db.duck import DuckDB
from sqlfs.model.build import Needs
from sqlfs.model.folds import Split
from sqlfs.model.run import LEAST_KEPT, Run
from sqlfs.options import COUNT, MAX_COUNT, SHARE, Options, option
from sqlfs.result import Result
from sqlfs.terms import boilerplate
from sqlfs.terms.classes import class_names


@dataclass(frozen=True, kw_only=True)
class Audit(Options):
    top: int | None = option(
        None, "Findings of each kind. Default 10 on screen, else all.", within=COUNT
    )
    similarity: float = option(0.9, "Near-duplicates' cosine.", within=SHARE)
    folds: int = option(Split.folds, "Folds for checking labels.", within=(2, MAX_COUNT))
    seed: int = option(Split.seed, "Seed for the split.")
    review: bool = option(False, "Give a sheet to fill in for `relabel`, as -o FILE.xlsx does.")


def audit(db: DuckDB, options: Audit) -> Result:
    """Fill `memory.findings`, and give the worst of each kind."""
    if db.value("select count(distinct fingerprint) from internal.corpus") > 1:
        model = replace(stored.model(db), method="linear")
        needs = Needs(calibration=False, precision=False)
        run = Run(db, [model], step="audit/label_margins", needs=needs)
        if db.is_multi_label:
            run = Run(db, [model], min_confidence=LEAST_KEPT)
        run.answer(Split(folds=options.folds, seed=options.seed).within(db))
    else:
        db.run("classify/start")
    db.progress("Looking for duplicates and boilerplate")
    db.store("label_doubts", "audit/label_doubts")
    db.store("duplicates", "audit/duplicates")
    db.store("near_duplicates", "audit/near_duplicates", similarity=options.similarity)
    boilerplate.learn(db)
    db.store("boilerplate", "audit/boilerplate")
    db.store("memory.findings", "audit/ranked_findings")
    totals = db.query("select kind, count(*) from memory.findings group by kind order by kind")
    found = ", ".join(f"{count:,} {spoken(kind)}" for kind, count in totals.rows) or "nothing"
    db.notes.append(f"Found {found}.")
    if options.review:
        db.notes.append("Fill in new_class where a label is wrong, then run `sqlfs relabel FILE`.")
        sheet = db.read("audit/review", top=options.top)
        return replace(sheet, choices={"new_class": class_names(db)})
    sql = "from memory.findings where rank <= coalesce($top, rank) order by kind, rank"
    return db.query(sql, top=options.top).without("doc")


def spoken(kind: str) -> str:
    """A kind of finding for people. That another class wins is no proof of a wrong label."""
    return "doubtful" if kind == "mislabelled" else kind
