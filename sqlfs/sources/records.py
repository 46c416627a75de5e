"""What a reader is told, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Where the documents are in a source. Whatever is left unset is worked out."""

    text_columns: tuple[str, ...] = ()
    class_column: str | None = None
    id_column: str | None = None
    header: bool | None = None
    delimiter: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    query: str | None = None


@dataclass(frozen=True, kw_only=True)
class Reading(Layout):
    """A layout, and which of its documents to take this time."""

    classes: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
    skip_bad: bool = False


class Document(NamedTuple):
    """One file or row of a source."""

    name: str
    label: str | None
    #: None for a document of a ready-made count table, which has `counts` instead.
    text: str | None
    meta: Mapping[str, str] | None = None
    counts: Mapping[str, int] | None = None
    #: When `name` is a row number, which table file of this reading it counts in, from 1.
    table: int = 0
    #: Whether `name` came from an id column.
    keyed: bool = False
    #: The source row as it stands, by column, where the caller asked for it.
    cells: Mapping[str, object] | None = None


class Skip(NamedTuple):
    """A file or row that gave no document."""

    name: str
    label: str | None
    reason: str
    detail: str | None = None
