"""Commands that share results: report and export."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from sqlfs.cli.commands import taking
from sqlfs.cli.options import listed, one_of, option
from sqlfs.cli.printing import say
from sqlfs.export.options import DEFAULT_RANKS, KINDS, VALUES, Export, Report
from sqlfs.result import Result
from sqlfs.warehouse import Warehouse


def _reporting(
    title: Annotated[str | None, option("The page's heading.")] = None,
    top: Annotated[int | None, option(f"Terms listed per class. Default {Report.top}.")] = None,
    passages: Annotated[
        bool | None, option("Quote the documents. Default: do.", "--passages/--no-passages")
    ] = None,
) -> None: ...


def _exporting(
    format: Annotated[str | None, option(f"{one_of(KINDS)} Default: by the ending.")] = None,
    metric: Annotated[list[str] | None, option("What to rank by.", metavar="A,B")] = None,
    top: Annotated[
        int | None,
        option(f"Terms per ranking (default {DEFAULT_RANKS}), or features per matrix (all)."),
    ] = None,
    relations: Annotated[
        list[str] | None, option("These tables and views, not the usual ones.", metavar="A,B")
    ] = None,
    with_text: Annotated[
        bool | None, option("Include the documents' text and meta.", "--with-text")
    ] = None,
    values: Annotated[
        str | None, option(f"A matrix's cells: {one_of(VALUES, Export.values)}")
    ] = None,
    verbatim: Annotated[
        bool | None, option("CSV for a program, not a spreadsheet.", "--verbatim")
    ] = None,
    snapshot: Annotated[
        str | None, option("The snapshot that Superset is to read.", metavar="FILE")
    ] = None,
) -> None: ...


def _either(
    min_docs: Annotated[int | None, option("Rank no term in fewer documents.")] = None,
    force: Annotated[
        bool | None, option("Replace files that sqlfs did not write.", "--force")
    ] = None,
) -> None: ...


@taking(_reporting, _either)
def report(
    warehouse: Warehouse,
    output: Annotated[Path, option("The page. Default report.html.", "-o", "--output")] = Path(
        "report.html"
    ),
    **options: Any,
) -> None:
    """Write one HTML page of the results, which works offline."""
    _announce(warehouse.report(output, **options))


@taking(_exporting, _either)
def export(
    warehouse: Warehouse,
    output: Annotated[
        Path, option("A folder, or a file such as .duckdb, .xlsx or .zip.", "-o", "--output")
    ],
    **options: Any,
) -> None:
    """Write a snapshot for BI tools, or files for spreadsheets and other programs."""
    for name in "metric", "relations":
        options[name] = listed(options[name])
    _announce(warehouse.export(output, **options))


def _announce(files: Result) -> None:
    say(*(f"Wrote {file} ({size:,} bytes)" for file, size in files.rows), *files.notes)


COMMANDS: list[Callable[..., None]] = [report, export]
