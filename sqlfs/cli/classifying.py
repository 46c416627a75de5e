"""Commands that classify: classify, evaluate, tune and audit."""

from dataclasses import replace
from typing import Annotated, Any

from sqlfs.cli import options as shared
from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.options import Save, Seed, Sources, listed, one_of, option, parsed
from sqlfs.cli.printing import Printer, say
from sqlfs.model.tune import SCORES, Grid
from sqlfs.warehouse import Warehouse

GLANCE_FINDINGS = 10


def _answering(
    text: Annotated[list[str] | None, option("A text to classify. Repeats.")] = None,
    explain: Annotated[
        bool, option("Show the neighbours and terms behind each.", "--explain")
    ] = False,
    keep_columns: Annotated[bool, option("Give every source row back.", "--keep-columns")] = False,
    min_confidence: Annotated[float | None, option("Leave less sure rows unclassified.")] = None,
    min_similarity: Annotated[float | None, option("Leave less similar rows unclassified.")] = None,
    save: Save = None,
) -> None: ...


def _axis(name: str, *flags: str) -> Any:
    default = ",".join(map(str, getattr(Grid, name))) or "as stored"
    return option(f"Values to try. Default {default}.", *flags, metavar="A,B")


def _grid(
    metric: Annotated[list[str] | None, _axis("metric")] = None,
    top: Annotated[list[str] | None, _axis("top")] = None,
    k: Annotated[list[str] | None, _axis("k", "-k")] = None,
    method: Annotated[list[str] | None, _axis("method")] = None,
    weighting: Annotated[list[str] | None, _axis("weighting")] = None,
    exact: Annotated[
        bool | None, option("As for select. Default as stored.", "--exact/--no-exact")
    ] = None,
    score: Annotated[str, option(one_of(SCORES, Grid.score))] = Grid.score,
    apply: Annotated[bool, option("Make the best trial the model.", "--apply")] = False,
    save: Save = None,
) -> None: ...


@taking(_answering, shared.rule, shared.reading)
def classify(warehouse: Warehouse, out: Printer, sources: Sources = None, **options: Any) -> None:
    """Give each document a class."""
    result = warehouse.classify(*sources or (), **parsed(options))
    page = pages.explanations(result) if options["explain"] else None
    out.print(result, page)


@taking(shared.split, shared.rule, shared.reading)
def evaluate(
    warehouse: Warehouse, out: Printer, sources: Sources = None, save: Save = None, **options: Any
) -> None:
    """Measure the model on labelled sources or, with none, by cross-validation."""
    result = warehouse.evaluate(*sources or (), save=save, **parsed(options))
    record = {name: value for name, value in vars(result).items() if name != "notes"}
    out.print(replace(result.classes, notes=result.notes), pages.evaluation(result), record)


@taking(_grid, shared.split, shared.reading)
def tune(warehouse: Warehouse, out: Printer, sources: Sources = None, **options: Any) -> None:
    """Try settings against each other, on a test source or by cross-validation."""
    for name in "metric", "top", "k", "method", "weighting":
        options[name] = listed(options[name], int if name in ("top", "k") else str) or None
    result = warehouse.tune(*sources or (), **parsed(options))
    out.print(result, pages.tuning(result, options["score"]))
    best = next(row for row in result if row["best"])
    action = "It is now the model." if options["apply"] else "--apply makes it the model."
    say(f"Trial {best['trial']} is the best. {action}")


def audit(
    warehouse: Warehouse,
    out: Printer,
    top: Annotated[
        int | None, option("Findings of each kind. Default 10 on screen, else all.")
    ] = None,
    similarity: Annotated[float | None, option("Near-duplicates' cosine. Default 0.9.")] = None,
    folds: Annotated[int | None, option("Folds for checking labels. Default 5.")] = None,
    seed: Seed = None,
    save: Save = None,
) -> None:
    """Find duplicates, doubtful labels and boilerplate that gives the label away."""
    if top is None and out.is_glance:
        top = GLANCE_FINDINGS
    result = warehouse.audit(top=top, similarity=similarity, folds=folds, seed=seed, save=save)
    out.print(result, pages.audit(result))
