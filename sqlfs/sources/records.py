"""What a reader gives back."""

from collections.abc import Mapping
from typing import NamedTuple

#: One class; a tuple of several, or of none for a list that is empty; or None if nothing is said.
Label = str | tuple[str, ...] | None


def listed(label: Label) -> tuple[str, ...]:
    return (label,) if isinstance(label, str) else label or ()


def spelt_out(label: Label) -> str | None:
    """A document's labels as one text, for a message or a row of `skipped`."""
    return ", ".join(listed(label)) or None


class Document(NamedTuple):
    """One file or row of a source."""

    name: str
    label: Label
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


#: The skipped files and rows are handed to an engine this many at a time.
SKIPS_AT_ONCE = 50_000


class Skip(NamedTuple):
    """A file or row that gave no document."""

    name: str
    label: str | None
    reason: str
    detail: str | None = None
