"""The rows that a command gives back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from sqlfs.output import tables

if TYPE_CHECKING:
    import pandas as pd

SHOWN_ROWS = 40
#: A result that flows has this many rows at hand.
FIRST_ROWS = 5_000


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
    #: The rows after `rows`, to be drawn once. Only a warehouse that streams leaves any here.
    more: Iterator[Any] | None = None

    @classmethod
    def flowing(cls, columns: Sequence[str], rows: Iterable[Any]) -> "Result":
        """A result of any size, of which only the first rows are drawn yet."""
        first = list(islice(rest := iter(rows), FIRST_ROWS))
        return cls(columns, first, more=rest if len(first) == FIRST_ROWS else None)

    def all_rows(self) -> Iterator[Any]:
        return chain(self.rows, self.more or ())

    def whole(self) -> "Result":
        """The same, with every row drawn."""
        return replace(self, rows=list(self.all_rows()), more=None) if self.more else self

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self._keys, row, strict=True)) for row in self.all_rows())

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self._keys, self.rows[index], strict=True))

    def __repr__(self) -> str:
        return "\n".join([*tables.aligned(self._head), *self._tally])

    def _repr_html_(self) -> str:
        return "\n".join([*tables.html(self._head), *self._tally])

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self._keys.index(name)
        return [row[index] for row in self.rows]

    def without(self, *names: str) -> "Result":
        """The same rows, less some columns."""
        kept = [index for index, name in enumerate(self.columns) if name not in names]
        return Result(
            [self.columns[index] for index in kept],
            [[row[index] for index in kept] for row in self.rows],
            self.notes,
            more=self.more and ([row[index] for index in kept] for row in self.more),
        )

    def df(self) -> "pd.DataFrame":
        """The rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(list(self.rows), columns=list(self.columns))

    @property
    def _head(self) -> "Result":
        return Result(self.columns, self.rows[:SHOWN_ROWS])

    @property
    def _tally(self) -> list[str]:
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
