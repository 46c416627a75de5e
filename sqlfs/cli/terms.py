"""Commands on terms: top, term and select."""

from typing import Annotated, Any

import typer

from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.printing import Printer
from sqlfs.result import Result
from sqlfs.settings import Model
from sqlfs.terms.rank import Context, Ranking
from sqlfs.terms.select import TermLists
from sqlfs.warehouse import Warehouse


@taking(Ranking)
def top(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Rank the terms that tell the classes apart."""
    out.print(warehouse.top(**options))


@taking(Context)
def term(
    warehouse: Warehouse,
    out: Printer,
    word: Annotated[str, typer.Argument(help="The term.")],
    **options: Any,
) -> None:
    """Show a term's counts and scores in each class, and the term in context."""
    result = warehouse.term(word, **options)
    out.print(result, pages.term(result))


@taking(Model, TermLists)
def select(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Store another feature set and model. Options left out take their defaults."""
    features = warehouse.select(**options)
    out.print(features, [Result(features.columns, features.rows[:10])] if out.is_glance else None)
