"""The rows that a command gives back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Result:
    """A table. Iterating gives a dict for each row; `df()` gives a pandas DataFrame."""

    columns: Sequence[str]
    rows: Sequence[Any]
    #: What the user should know besides, such as what was skipped.
    notes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    def __getitem__(self, index: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.rows[index], strict=True))

    def __repr__(self) -> str:
        from sqlfs.output.tables import aligned

        more = f"\n... {len(self)} rows in all" if len(self) > 40 else ""
        return "\n".join(aligned(Result(self.columns, self.rows[:40]))) + more

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self.columns.index(name)
        return [row[index] for row in self.rows]

    def without(self, *names: str) -> "Result":
        """The same rows, less some columns."""
        kept = [index for index, name in enumerate(self.columns) if name not in names]
        return Result(
            [self.columns[index] for index in kept],
            [[row[index] for index in kept] for row in self.rows],
            self.notes,
        )

    def df(self) -> "pd.DataFrame":
        """The rows as a pandas DataFrame."""
        import pandas as pd

        return pd.DataFrame(list(self.rows), columns=list(self.columns))
