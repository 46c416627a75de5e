"""Which columns of a table hold the text, the class and the id."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlfs.errors import SourceError
from sqlfs.settings import Layout
from sqlfs.sources.headers import CLASS_NAMES, TEXT_NAMES, USUAL_NAMES, Grid, fold, has_few_values
from sqlfs.sources.intake import Intake, listing

#: With fewer rows than this, a class column need not repeat any value.
FEW_ROWS = 20


class Roles(NamedTuple):
    """Column positions, from 0."""

    text: list[int]
    label: int | None
    key: int | None


class Columns:
    """A table's column names, with a sample of the values under them."""

    def __init__(self, table: str, names: list[str], sample: Grid) -> None:
        self.table, self.names = table, names
        self.folded = [fold(name) for name in names]
        self.values = [
            [row[index] for row in sample if index < len(row) and row[index].strip()]
            for index in range(len(names))
        ]

    def find(self, column: str | None) -> int | None:
        """The position of a column given by name, or by number from 1."""
        if column is None:
            return None
        if column in self.names:
            return self.names.index(column)
        if fold(column) in self.folded:
            return self.folded.index(fold(column))
        if column.isdecimal() and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        return None

    def require(self, column: str, option: str) -> int:
        """The position of a column that the user asked for."""
        if (index := self.find(column)) is None:
            raise self._refusal(f"has no column {column!r}", option)
        return index

    def conditions(self, where: Sequence[tuple[str, str]]) -> dict[int, set[str]]:
        """The values that `--where` allows, by column position."""
        allowed: dict[int, set[str]] = {}
        for column, value in where:
            allowed.setdefault(self.require(column, "--where"), set()).add(value.strip())
        return allowed

    def roles(self, intake: Intake) -> Roles:
        """Options come first, then the remembered layout, then usual names, then the values."""
        reading, hints = intake.reading, self._fitting(intake.remembered)
        text = [self.require(column, "--text-column") for column in reading.text_columns]
        label, key = hints.label, hints.key
        if reading.id_column:
            key = self.require(reading.id_column, "--id-column")
        if reading.class_column:
            label = self.require(reading.class_column, "--class-column")
        elif label in text:
            label = None
        text = text or [index for index in hints.text if index != label]

        if not text and (named := self._named(TEXT_NAMES, [label])):
            if len(named) > 1:
                raise self._refusal("has several columns that could be the text", "--text-column")
            text = named
        if label is None and (named := self._named(CLASS_NAMES, text)):
            if len(named) > 1 and intake.labelled:
                raise self._refusal("has several columns that could be the class", "--class-column")
            return self._complete(Roles(text, named[0] if len(named) == 1 else None, key), intake)
        return self._complete(Roles(text, label, key), intake)

    def _complete(self, roles: Roles, intake: Intake) -> Roles:
        """Give the roles still open to the columns left, if there is only one way to do so."""
        text, label, key = roles
        left = [i for i, found in enumerate(self.values) if found and i not in (*text, label, key)]
        left = [index for index in left if self.folded[index] != "id"]
        if not text:
            left.sort(key=self._variety)
            if not (0 < len(left) <= (2 if label is None else 1) and self._has_words(left[-1])):
                raise self._refusal("does not say which column is the text", "--text-column")
            text = [left.pop()]
        elif not intake.labelled:
            return roles
        if label is None and len(left) == 1:
            values = self.values[left[0]]
            if has_few_values(values) or (intake.labelled and len(values) < FEW_ROWS):
                label = left[0]
        if label is None and intake.labelled:
            raise self._refusal("does not say which column is the class", "--class-column")
        return Roles(text, label, key)

    def _has_words(self, index: int) -> bool:
        return any(char.isalpha() for value in self.values[index] for char in value)

    def _variety(self, index: int) -> tuple[float, float]:
        """A key that sorts a column of classes or ids before a column of texts."""
        values = self.values[index]
        length = sum(map(len, values)) / max(len(values), 1)
        return (len(set(values)) if has_few_values(values) else float("inf")), length

    def _named(self, ranks: Sequence[set[str]], taken: Sequence[int | None]) -> list[int]:
        for rank in ranks:
            named = [i for i, name in enumerate(self.folded) if name in rank and i not in taken]
            if named:
                return [index for index in named if self.values[index]] or named
        return []

    def _fitting(self, layout: Layout) -> Roles:
        """The part of a remembered layout that this table has the shape for."""
        wanted = [*layout.text_columns, layout.class_column, layout.id_column]
        *text, label, key = found = [self.find(column) for column in wanted]
        if any(column and column.isdecimal() for column in wanted):
            # Any table has a first column, so a position says little by being there.
            known = [index for index in text if index is not None]
            missing = any(name and i is None for name, i in zip(wanted, found, strict=True))
            swapped = label is not None and any(
                self._variety(index) < self._variety(label) for index in known
            )
            if missing or swapped or len(USUAL_NAMES.intersection(self.folded)) > 1:
                return Roles([], None, None)
        return Roles([index for index in text if index is not None], label, key)

    def _refusal(self, cause: str, option: str) -> SourceError:
        return SourceError(
            f"{self.table} {cause}. Its columns are {listing(self.names)}.\n"
            f"Give {option} a column's name, or its position from 1."
        )
