"""Commands that classify: classify, evaluate, tune and audit."""

from dataclasses import replace
from typing import Annotated, Any

import typer

from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.options import Saving, Sources
from sqlfs.cli.printing import Printer, say
from sqlfs.model.audit import Audit
from sqlfs.model.classify import Answering
from sqlfs.model.evaluate import Target
from sqlfs.model.folds import Split
from sqlfs.model.tune import Tuning
from sqlfs.settings import Reading, Rule
from sqlfs.warehouse import Warehouse

GLANCE_FINDINGS = 10


@taking(Answering, Split, Saving, Rule, Reading)
def classify(
    warehouse: Warehouse,
    out: Printer,
    sources: Sources = None,
    text: Annotated[list[str] | None, typer.Option(help="A text to classify. Repeats.")] = None,
    **options: Any,
) -> None:
    """Give each document a class. With no source, the corpus's own get theirs out of fold."""
    result = warehouse.classify(*sources or (), text=text, **options)
    out.print(result, pages.explanations(result) if options.get("explain") else None)


@taking(Split, Target, Saving, Rule, Reading)
def evaluate(warehouse: Warehouse, out: Printer, sources: Sources = None, **options: Any) -> None:
    """Measure the model on labelled sources or, with none, by cross-validation."""
    result = warehouse.evaluate(*sources or (), **options)
    record = {name: value for name, value in vars(result).items() if value is not None}
    del record["notes"]
    if "target_accuracy" in options:
        record["cutoff"] = result.cutoff
    out.print(replace(result.classes, notes=result.notes), pages.evaluation(result), record)


@taking(Tuning, Split, Saving, Reading)
def tune(warehouse: Warehouse, out: Printer, sources: Sources = None, **options: Any) -> None:
    """Try settings against each other, on a test source or by cross-validation."""
    result = warehouse.tune(*sources or (), **options)
    out.print(result, pages.tuning(result, options.get("score")))
    best = next(row for row in result if row["best"])
    action = "It is now the model." if options.get("apply") else "--apply makes it the model."
    say(f"Trial {best['trial']} is the best. {action}")


@taking(Audit, Saving)
def audit(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Find duplicates, doubtful labels and boilerplate."""
    if out.is_glance:
        options.setdefault("top", GLANCE_FINDINGS)
    options.setdefault("review", out.format == "xlsx")
    result = warehouse.audit(**options)
    out.print(result, None if options["review"] else pages.audit(result))
