"""The `trend` command: which terms and classes rise or fall, and one term's series."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlfs.db.duck import DuckDB, refusing
from sqlfs.errors import SqlfsError, UsageError
from sqlfs.options import COUNT, SHARE, Options, option
from sqlfs.result import Result
from sqlfs.terms.classes import find_class, find_column

PERIODS = ("day", "week", "month", "quarter", "year")


@dataclass(frozen=True, kw_only=True)
class Dating(Options):
    """Where the documents' dates are, and how they are grouped."""

    time_column: str | None = option(None, "The column with the dates.", metavar="COLUMN")
    period: str = option("month", "How dates are grouped.", choices=PERIODS)
    date_order: str | None = option(
        None,
        "For dates such as 3/7/2026, if the column leaves it open.",
        choices=("dmy", "mdy", "ymd"),
    )
    skip_bad: bool = option(False, "Leave out rows whose date is unreadable.")


@dataclass(frozen=True, kw_only=True)
class Trending(Options):
    at: str | None = option(
        None,
        "The period with this day, such as 2026-03-07 or 2026-03. Default: the latest.",
        metavar="DATE",
    )
    class_: str | None = option(None, "Look at this class's documents alone.", "--class")
    top: int = option(20, "How many terms, and how many classes.", within=COUNT)
    min_docs: int = option(5, "Ignore terms in fewer documents.", within=COUNT)
    fdr: float = option(0.05, "Show changes up to this false discovery rate.", within=SHARE)


def trend(db: DuckDB, dating: Dating, trending: Trending) -> Result:
    only = None if trending.class_ is None else find_class(db, trending.class_)
    values = vars(dating) | vars(trending) | {"class": only, "at": _day(trending.at)}
    store_periods(db, dating)
    sizes = db.read("trend/sizes", **values)[0]
    if not (sizes["now"] and sizes["before"]):
        raise SqlfsError(
            f"A trend needs documents in the {dating.period} and before it, and these run from the "
            f"{dating.period} of {sizes['first']} to that of {sizes['last']}. "
            "Check --period and --at."
        )
    changes = db.read("trend/changes", **values)
    sure = [row for row in changes.rows if row[-1] <= trending.fdr]
    notes = [
        f"The {dating.period} from {sizes['start']} has {sizes['now']:,} documents, "
        f"against {sizes['before']:,} before it."
    ]
    if sizes["undated"]:
        notes.append(f"{sizes['undated']:,} documents have no date, and are left out.")
    if not sure:
        nearest = min(changes, key=lambda row: row["p_value"], default=None)
        notes.append(f"Nothing is significant at a false discovery rate of {trending.fdr}.")
        if nearest:
            name = nearest["term"] or nearest["class"]
            notes[-1] += f" The nearest is {name!r}, at {nearest['q_value']:.2f}: see --fdr 1."
    return Result(changes.columns, sure, notes)


def series(db: DuckDB, term: str, dating: Dating) -> Result:
    sql = "from series($term, $time_column, $period, $date_order::varchar, $skip_bad)"
    with refusing():
        return db.query(sql, term=term, **_values(db, dating))


def store_periods(db: DuckDB, dating: Dating) -> None:
    """Fill the working table `periods`."""
    with refusing():
        db.store("periods", "trend/periods", **_values(db, dating))


def _values(db: DuckDB, dating: Dating) -> dict[str, Any]:
    if dating.time_column is None:
        raise UsageError("Name the column of the dates with --time-column.")
    return vars(dating) | {"time_column": find_column(db, dating.time_column, "--time-column")}


def _day(typed: str | None) -> date | None:
    """A year or a month stands for its first day."""
    if typed is None:
        return None
    try:
        year, month, day = map(int, [*typed.split()[0].replace("/", "-").split("-"), "1", "1"][:3])
        return date(year, month, day)
    except ValueError, IndexError:
        raise UsageError(
            f"--at takes a date such as 2026-03-07 or 2026-03, not {typed!r}."
        ) from None
