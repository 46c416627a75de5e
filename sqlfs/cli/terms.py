"""Commands on terms: top, term and select."""

from typing import Annotated, Any

import typer

from sqlfs.cli import options as shared
from sqlfs.cli import pages
from sqlfs.cli.commands import taking
from sqlfs.cli.options import one_of, option
from sqlfs.cli.printing import Printer
from sqlfs.result import Result
from sqlfs.settings import DIRECTIONS, POLICIES, WEIGHTINGS, Model
from sqlfs.terms.rank import Ranking
from sqlfs.warehouse import Warehouse

_METRICS = "ig, chi2, mi, df, or any other in the table `metrics`"
Direction = Annotated[str | None, option(one_of(DIRECTIONS, "for"))]
MinDocs = Annotated[int | None, option("Ignore terms in fewer documents.")]


def _ranking(
    metric: Annotated[str | None, option(f"{_METRICS}. Default {Ranking.metric}.")] = None,
    top: Annotated[int | None, option(f"How many terms. Default {Ranking.top}.")] = None,
    class_: Annotated[str | None, option("Show this class alone.", "--class")] = None,
    versus: Annotated[str | None, option("Compare --class with this class alone.")] = None,
    by: Annotated[
        str | None, option("Rank within each value of a column.", metavar="COLUMN")
    ] = None,
    direction: Direction = None,
    min_docs: MinDocs = None,
    stopwords: Annotated[
        str | None, option("Hide words: a file, zh or en.", metavar="LIST")
    ] = None,
) -> None: ...


def _selecting(
    metric: Annotated[str | None, option(f"{_METRICS}. Default {Model.metric}.")] = None,
    top: Annotated[int | None, option(f"How many features. Default {Model.top}.")] = None,
    policy: Annotated[str | None, option(one_of(POLICIES, Model.policy))] = None,
    direction: Direction = None,
    min_docs: MinDocs = None,
    fdr: Annotated[float | None, option("Keep terms up to this false discovery rate.")] = None,
    only: Annotated[
        str | None, option("Choose among these terms.", "--from", metavar="FILE")
    ] = None,
    exclude: Annotated[str | None, option("Never choose these terms.", metavar="FILE")] = None,
    weighting: Annotated[str | None, option(one_of(WEIGHTINGS, Model.weighting))] = None,
    doc_terms: Annotated[
        int | None, option(f"Terms kept per document. Default {Model.doc_terms}.")
    ] = None,
    exact: Annotated[
        bool | None, option("Keep every term, and compare every document.", "--exact")
    ] = None,
) -> None: ...


@taking(_ranking)
def top(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Rank the terms that tell the classes apart."""
    out.print(warehouse.top(**options))


def term(
    warehouse: Warehouse,
    out: Printer,
    word: Annotated[str, typer.Argument(help="The term.")],
    passages: Annotated[int, typer.Option(help="Passages for each class.")] = 2,
    width: Annotated[int, typer.Option(help="Characters on each side.")] = 20,
) -> None:
    """Show a term's counts and scores in each class, and the term in context."""
    result = warehouse.term(word, passages=passages, width=width)
    out.print(result, pages.term(result))


@taking(_selecting, shared.rule)
def select(warehouse: Warehouse, out: Printer, **options: Any) -> None:
    """Store another feature set and model. Options left out take their defaults."""
    features = warehouse.select(**options)
    out.print(features, [Result(features.columns, features.rows[:10])] if out.is_glance else None)
