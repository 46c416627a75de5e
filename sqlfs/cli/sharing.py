"""Commands that share results: report and export."""

from typing import Annotated, Any

import typer

from sqlfs.cli.commands import taking
from sqlfs.cli.printing import say
from sqlfs.export.options import Export
from sqlfs.report.options import Report
from sqlfs.result import Result
from sqlfs.warehouse import Warehouse


@taking(Report)
def report(
    warehouse: Warehouse,
    output: Annotated[str, typer.Option("-o", "--output", help="The page.")] = "report.html",
    **options: Any,
) -> None:
    """Write one HTML page of the results, which works offline."""
    _announce(warehouse.report(output, **options))


@taking(Export)
def export(
    warehouse: Warehouse,
    output: Annotated[
        str, typer.Option("-o", "--output", help="A folder, or a .duckdb, .xlsx or .zip file.")
    ],
    **options: Any,
) -> None:
    """Write a snapshot for BI tools, or files for spreadsheets and other programs."""
    _announce(warehouse.export(output, **options))


def _announce(files: Result) -> None:
    say(*(f"Wrote {file} ({size:,} bytes)" for file, size in files.rows), *files.notes)
