"""Commands on terms: top, term, trend and select."""

from typing import Annotated, Any

import typer

from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.printing import Printer
from sqlfs.result import Result
from sqlfs.settings import Model
from sqlfs.terms.rank import Context, Ranking
from sqlfs.terms.select import TermLists
from sqlfs.terms.trend import Dating, Trending
from sqlfs.warehouse import Warehouse


@taking(Ranking)
def top(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Rank the terms that tell the classes apart."""
    out.print(warehouse.top(**options))


@taking(Context, Dating)
def term(
    warehouse: Warehouse,
    out: Printer,
    word: Annotated[str, typer.Argument(help="A term or a phrase.")],
    **options: Any,
) -> None:
    """Show a term's counts and scores in each class, and its context; or its series in time."""
    result = warehouse.term(word, **options)
    out.print(result, (pages.series if "time_column" in options else pages.term)(result))


@taking(Dating, Trending)
def trend(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Find the terms and classes that rise or fall in the latest period, or in another."""
    result = warehouse.trend(**options)
    out.print(result, list(pages.trend(result)))


@taking(Model, TermLists)
def select(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Store another feature set and model. Options left out take their defaults."""
    features = warehouse.select(**options)
    out.print(features, [Result(features.columns, features.rows[:10])] if out.is_glance else None)
