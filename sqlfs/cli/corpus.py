"""Commands on the corpus: load, relabel, remove, upgrade, info, check and query."""

from pathlib import Path
from typing import Annotated, Any

import typer

from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.options import Sources
from sqlfs.cli.printing import Printer, say
from sqlfs.corpus.load import Admission, Change
from sqlfs.corpus.relabel import Relabelling
from sqlfs.db.query import files_named
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.output.tables import aligned
from sqlfs.result import Result
from sqlfs.settings import Reading, TextOptions
from sqlfs.warehouse import Warehouse

MOST_SKIP_LINES = 30


@taking(Admission, Reading, TextOptions)
def load(
    warehouse: Warehouse,
    sources: Sources = None,
    retokenize: Annotated[
        bool, typer.Option("--retokenize", help="Tokenise the stored texts again.")
    ] = False,
    **options: Any,
) -> None:
    """Read, tokenise and count labelled documents, and build the model.

    With text options and no source, the stored texts are tokenised again. With --class-column
    and no source, that stored column becomes the class.
    """
    summarize(warehouse, warehouse.load(*sources or (), retokenize=retokenize, **options))


@taking(Relabelling)
def relabel(
    warehouse: Warehouse,
    sources: Annotated[
        list[str] | None, typer.Argument(help="Tables with the columns name and new_class.")
    ] = None,
    **options: Any,
) -> None:
    """Correct the classes of documents, or rename and merge classes."""
    summarize(warehouse, warehouse.relabel(*sources or (), **options))


def remove(
    warehouse: Warehouse,
    names: Annotated[list[str] | None, typer.Argument(help="Names of documents.")] = None,
    classes: Annotated[
        list[str] | None, typer.Option("--class", help="A whole class. Repeats.")
    ] = None,
) -> None:
    """Take documents out of the corpus."""
    summarize(warehouse, warehouse.remove(*names or (), classes=classes or ()))


def upgrade(warehouse: Warehouse) -> None:
    """Bring a warehouse of an earlier release up to this one's format."""
    say(*warehouse.upgrade().notes or [f"{warehouse.path} is up to date."])


def info(warehouse: Warehouse, out: Printer) -> None:
    """Show sizes, classes and settings."""
    result = warehouse.info()
    out.print(result, pages.info(result))


def check(
    warehouse: Warehouse,
    out: Printer,
    repair: Annotated[
        bool, typer.Option("--repair", help="Rebuild the derived tables first.")
    ] = False,
) -> None:
    """Verify that the tables agree with each other."""
    result = warehouse.check(repair)
    out.print(result)
    if any(result.column("faults")):
        raise SqlfsError("The tables disagree. `sqlfs check --repair` rebuilds the derived ones.")


def query(
    warehouse: Warehouse,
    out: Printer,
    sql: Annotated[str | None, typer.Argument(help="The statement.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read the statement from a file.")] = None,
    parameters: Annotated[
        list[tuple[str, str]] | None,
        typer.Option("-p", metavar="NAME VALUE", help="Bind $NAME. Repeats."),
    ] = None,
) -> None:
    """Run read-only SQL."""
    if (sql is None) == (file is None):
        raise UsageError("Give either a statement or --file.")
    if file:
        from sqlfs.text.charsets import read_text

        sql = read_text(file)
    values = dict(parameters or ())
    result = warehouse.query(sql or "", values)
    out.spare(files_named(sql or "", values))
    out.print(result)


def summarize(warehouse: Warehouse, change: Change) -> None:
    """Say what a command did to the corpus."""
    done = {
        "added": change.added,
        "updated": change.updated,
        "already there": change.unchanged,
        "removed": change.removed,
    }
    summary = ", ".join(f"{count:,} {what}" for what, count in done.items() if count)
    say(
        *change.notes,
        f"{warehouse.path}: {change.documents:,} documents{summary and f' ({summary})'}, "
        f"{change.classes:,} classes{' (multi-label)' * change.is_multi_label}, "
        f"{change.terms:,} terms, {change.features:,} features.",
    )
    if skipped := sum(row["skipped"] for row in change.skipped):
        first = Result(change.skipped.columns, change.skipped.rows[:MOST_SKIP_LINES])
        say(f"Skipped {skipped:,}. The table `skipped` lists them all.", *aligned(first))
