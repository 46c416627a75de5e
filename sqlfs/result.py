"""The rows that a command gives back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Self

from sqlfs.errors import UsageError
from sqlfs.output import tables

if TYPE_CHECKING:
    import pandas as pd

SHOWN_ROWS = 40
#: A result that flows has this many rows at hand.
FIRST_ROWS = 5_000


class Stream:
    """Rows that pass by once. A second look is an error, where an iterator would seem empty."""

    def __init__(self, rows: Iterator[Any]) -> None:
        self._waiting = [rows]

    def __iter__(self) -> Iterator[Any]:
        if not self._waiting:
            raise UsageError("These rows have been streamed already. Ask for them again.")
        return self._waiting.pop()


@dataclass(frozen=True)
class Result:
    """A table. Iterating gives a dict for each row; `df()` gives a pandas DataFrame.

    In those dicts, columns of one name have the keys `name`, `name_1`, `name_2` and so on.
    """

    columns: Sequence[str]
    rows: Sequence[Any]
    #: What the user should know besides, such as what was skipped.
    notes: Sequence[str] = ()
    #: For a column that is to be filled in, what a workbook offers in its drop-down.
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The rows after `rows`. Only a warehouse that streams leaves any here.
    more: Stream | None = None

    @classmethod
    def flowing(cls, columns: Sequence[str], rows: Iterable[Any]) -> Result:
        """A result of any size, of which only the first rows are drawn yet."""
        first = list(islice(rest := iter(rows), FIRST_ROWS))
        return cls(columns, first, more=Stream(rest) if len(first) == FIRST_ROWS else None)

    def all_rows(self) -> Iterator[Any]:
        return chain(self.rows, self.more or ())

    def whole(self) -> Self:
        """This result, once it has drawn every row into `rows`."""
        if self.more:
            vars(self).update(rows=list(self.all_rows()), more=None)
        return self

    def __bool__(self) -> bool:
        return bool(self.rows)

    def __len__(self) -> int:
        return len(self.whole().rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for row in self.all_rows():
            yield dict(zip(self._keys, row, strict=True))

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self._keys, self.whole().rows[index], strict=True))

    def __repr__(self) -> str:
        return "\n".join([*tables.aligned(self._head), *self._tally])

    def _repr_html_(self) -> str:
        return "\n".join([*tables.html(self._head), *self._tally])

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self._keys.index(name)
        return [row[index] for row in self.whole().rows]

    def without(self, *names: str) -> Result:
        """The same rows, less some columns."""
        kept = [index for index, name in enumerate(self.columns) if name not in names]
        return Result(
            [self.columns[index] for index in kept],
            [[row[index] for index in kept] for row in self.rows],
            self.notes,
            more=self.more and Stream([row[index] for index in kept] for row in self.more),
        )

    def df(self) -> "pd.DataFrame":  # noqa: UP037 (or `inspect` would look for pandas)
        """The rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(list(self.whole().rows), columns=list(self.columns))

    @property
    def _head(self) -> Result:
        return Result(self.columns, self.rows[:SHOWN_ROWS])

    @property
    def _tally(self) -> list[str]:
        if self.more:
            return [f"... {len(self.rows)} rows so far"]
        return [f"... {len(self)} rows in all"] if len(self) > SHOWN_ROWS else []

    @cached_property
    def _keys(self) -> list[str]:
        keys: dict[str, None] = {}
        for name in self.columns:
            key, number = name, 0
            while key in keys or (number and key in self.columns):
                number += 1
                key = f"{name}_{number}"
            keys[key] = None
        return list(keys)
