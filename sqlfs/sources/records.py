"""What a reader gives back."""

from collections.abc import Mapping
from typing import NamedTuple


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
