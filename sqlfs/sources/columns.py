"""Which columns of a table hold the text, the class and the id."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from sqlfs.errors import SourceError
from sqlfs.settings import Layout
from sqlfs.sources.headers import (
    CLASS_NAMES,
    TEXT_NAMES,
    USUAL_NAMES,
    TextRows,
    fold,
    has_few_values,
    unique_names,
)
from sqlfs.sources.intake import ColumnError, Intake, listing
from sqlfs.sources.values import are_unique, could_be_classes, has_words, is_text_beside

#: An error shows no more columns, or paths, than this.
MOST_SHOWN = 40


class Roles(NamedTuple):
    """Column positions, from 0."""

    text: list[int]
    labels: list[int]
    key: int | None


class Columns:
    """A table's column names, with a sample of the values under them.

    `paths` has, for each column of nested objects, the paths to the values inside.
    """

    def __init__(
        self,
        table: str,
        names: list[str],
        sample: TextRows,
        paths: Mapping[int, list[str]] | None = None,
    ) -> None:
        self.table, self.names = table, names
        self.folded = [fold(name) for name in names]
        self.values = [
            [row[index] for row in sample if index < len(row) and row[index].strip()]
            for index in range(len(names))
        ]
        self._first_row = sample[0] if sample else ()
        self._paths = paths or {}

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
        given = self._given(intake)
        remembered = () if intake.reading.text_columns else intake.remembered.text_columns
        if gone := [column for column in remembered if self.find(column) is None]:
            roles = self._without(gone, given, intake)
        else:
            roles = self._by_values(self._by_names(given, intake), intake)
        self._check_text(roles, intake)
        for index in roles.labels if intake.labelled else ():
            self._check_class(index, index in given.labels, intake)
        return roles

    def _given(self, intake: Intake) -> Roles:
        reading, hints = intake.reading, self._fitting(intake.remembered)
        text = [self.require(column, "--text-column") for column in reading.text_columns]
        labels, key = hints.labels, hints.key
        if reading.id_column:
            key = self.require(reading.id_column, "--id-column")
        if reading.class_column:
            labels = [self.require(column, "--class-column") for column in reading.class_column]
        elif set(labels) & set(text):
            labels = []
        elif intake.labelled and 0 < len(labels) < len(intake.remembered.class_column):
            for column in intake.remembered.class_column:
                self.require(column, "--class-column")
        return Roles(text or [index for index in hints.text if index not in labels], labels, key)

    def _fitting(self, layout: Layout) -> Roles:
        """The part of a remembered layout that this table has the shape for."""
        text, labels = (
            [index for index in map(self.find, columns) if index is not None]
            for columns in (layout.text_columns, layout.class_column)
        )
        wanted = list(filter(None, [*layout.text_columns, *layout.class_column, layout.id_column]))
        if any(map(str.isdecimal, wanted)):
            # Any table has a first column, so a position says little by being there.
            missing = None in map(self.find, wanted)
            swapped = any(
                is_text_beside(self.values[label], self.values[index])
                for label, index in product(labels, text)
            )
            if missing or swapped or len(USUAL_NAMES.intersection(self.folded)) > 1:
                return Roles([], [], None)
        return Roles(text, labels, self.find(layout.id_column))

    def _without(self, gone: list[str], given: Roles, intake: Intake) -> Roles:
        """The roles when remembered text columns are gone, if no text is lost by going on."""
        cause = f"has no column {listing(gone)}, from which the corpus's text was loaded"
        refusal = self._refusal(cause, "--text-column")
        try:
            roles = self._by_values(self._by_names(given, intake), intake)
        except SourceError:
            raise refusal from None
        if len(self.names) > 1:
            remembered = map(self.find, intake.remembered.text_columns)
            if any(index in roles.text for index in remembered) or self._has_unused_text(roles):
                raise refusal
            intake.notes.append(f"{self.table} {cause}; read {self.names[roles.text[0]]!r} instead")
        return roles

    def _by_names(self, roles: Roles, intake: Intake) -> Roles:
        """Give the roles still open to columns with the usual names."""
        text, labels, key = roles
        if not text and len(text := self._named(TEXT_NAMES, labels)) > 1:
            raise self._refusal("has several columns that could be the text", "--text-column")
        if not labels and len(labels := self._named(CLASS_NAMES, text)) > 1:
            if intake.labelled:
                raise self._refusal("has several columns that could be the class", "--class-column")
            labels = []
        return Roles(text, labels, key)

    def _named(self, ranks: Sequence[set[str]], taken: Sequence[int]) -> list[int]:
        for rank in ranks:
            named = [i for i, name in enumerate(self.folded) if name in rank and i not in taken]
            if named:
                return [index for index in named if self.values[index]] or named
        return []

    def _by_values(self, roles: Roles, intake: Intake) -> Roles:
        """Give the roles still open to the columns left, if there is only one way to do so."""
        text, labels, key = roles
        left = self._unused(roles)
        if not text:
            text = self._evident_text(left, intake) if len(left) <= (1 if labels else 2) else []
            if not text and not labels and intake.labelled:
                options = "--text-column and --class-column"
                raise self._refusal("does not say which columns are the text and class", options)
            if not text:
                raise self._refusal("does not say which column is the text", "--text-column")
            left.remove(text[0])
        elif not intake.labelled:
            return roles
        if not labels and len(left) == 1 and left[0] not in self._paths:
            are_classes = could_be_classes if intake.labelled else has_few_values
            labels = left if are_classes(self._labels(left[0], intake)) else []
        if not labels and intake.labelled:
            raise self._refusal("does not say which column is the class", "--class-column")
        return Roles(text, labels, key)

    def _labels(self, index: int, intake: Intake) -> list[str]:
        """A column's values, with each list taken apart."""
        return [each for value in self.values[index] for each in intake.split(value) or [value]]

    def _evident_text(self, columns: list[int], intake: Intake) -> list[int]:
        """Of one or two columns, the one whose values show it to be the text, if any does."""
        return [
            index
            for index in columns
            if has_words(self.values[index]) and index not in self._paths
            if all(
                is_text_beside(self.values[index], self._labels(i, intake))
                for i in columns
                if i != index
            )
        ]

    def _unused(self, roles: Roles) -> list[int]:
        taken = *roles.text, *roles.labels, roles.key
        return [
            index
            for index, values in enumerate(self.values)
            if values and index not in taken and self.folded[index] != "id"
        ]

    def _has_unused_text(self, roles: Roles) -> bool:
        # Where no class is needed, several columns may be named as classes, and none be taken.
        unused = set(self._unused(roles)) - set(self._named(CLASS_NAMES, roles.text))
        return any(has_words(self.values[index]) for index in unused)

    def _check_text(self, roles: Roles, intake: Intake) -> None:
        names = listing([self.names[index] for index in roles.text])
        if any(index in self._paths for index in roles.text):
            raise self._refusal(f"has nested values in {names}, and not text", "--text-column")
        is_empty = not any(self.values[index] for index in roles.text)
        if is_empty and not intake.reading.text_columns and self._has_unused_text(roles):
            raise self._refusal(f"has nothing in its text column {names}", "--text-column")

    def _check_class(self, index: int, was_asked_for: bool, intake: Intake) -> None:
        name = self.names[index]
        if index in self._paths:
            raise self._refusal(f"has nested values in {name!r}, and no class", "--class-column")
        if are_unique(self._labels(index, intake)):
            cause = f"has another {name!r} in nearly every row, as if those were ids"
            if not was_asked_for:
                raise self._refusal(cause, "--class-column")
            intake.notes.append(f"{self.table} {cause}; check --class-column")

    def _refusal(self, cause: str, option: str) -> SourceError:
        shown = f"Its columns are {listing(self.names, MOST_SHOWN, 60)}"
        if self.names == unique_names((), len(self.names)):
            shown = (
                f"Its first row, not taken for a header, is {listing(self._first_row, MOST_SHOWN)}"
            )
            ways = "a position from 1, or a name along with --header"
        elif paths := [path for inside in self._paths.values() for path in inside]:
            shown += f", and hold the paths {listing(paths, MOST_SHOWN, 200)}"
            ways = "a column's name, a path, or a position from 1"
        else:
            ways = "a column's name, or its position from 1"
        return ColumnError(f"{self.table} {cause}. {shown}.", f"Give {option} {ways}.")
